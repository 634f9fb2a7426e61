//! The functions of `web/site/page.js`, where each is described.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    pub fn address() -> String;
    pub fn parameter(name: &str) -> Option<String>;
    #[wasm_bindgen(js_name = hasCmdKey)]
    pub fn has_cmd_key() -> bool;
    #[wasm_bindgen(js_name = canvasSize)]
    pub fn canvas_size() -> Vec<u32>;
    pub fn enlargement() -> f32;
    #[wasm_bindgen(js_name = showGame)]
    pub fn show_game();
    #[wasm_bindgen(js_name = showCrash)]
    pub fn show_crash(cause: &str);
    #[wasm_bindgen(js_name = switchFullScreen)]
    pub fn switch_full_screen();

    #[wasm_bindgen(js_name = notePlace)]
    pub fn note_place(scene: &str, card: &str, depth: u32);
    #[wasm_bindgen(js_name = placeBeforeReload)]
    pub fn place_before_reload() -> Vec<String>;
    #[wasm_bindgen(js_name = receiveBack)]
    pub fn receive_back(receive: JsValue);

    pub fn server() -> String;
    #[wasm_bindgen(js_name = openSocket)]
    pub fn open_socket(address: &str) -> u32;
    #[wasm_bindgen(js_name = sendOnSocket)]
    pub fn send_on_socket(id: u32, text: &str);
    #[wasm_bindgen(js_name = receiveFromSocket)]
    pub fn receive_from_socket(id: u32) -> Option<String>;
    #[wasm_bindgen(js_name = isSocketClosed)]
    pub fn is_socket_closed(id: u32) -> bool;
    #[wasm_bindgen(js_name = closeSocket)]
    pub fn close_socket(id: u32);
    #[wasm_bindgen(js_name = noteSeat)]
    pub fn note_seat(ticket: Option<&str>);
    #[wasm_bindgen(js_name = seatBeforeReload)]
    pub fn seat_before_reload() -> Option<String>;

    pub fn announce(text: &str);
    #[wasm_bindgen(js_name = isMirroring)]
    pub fn is_mirroring() -> bool;
    pub fn mirror(widgets: &str);
    #[wasm_bindgen(js_name = receivePresses)]
    pub fn receive_presses(receive: JsValue);

    #[wasm_bindgen(js_name = hasStorage)]
    pub fn has_storage() -> bool;
    #[wasm_bindgen(js_name = readItem)]
    pub fn read_item(key: &str) -> Option<String>;
    #[wasm_bindgen(js_name = writeItem)]
    pub fn write_item(key: &str, text: &str) -> bool;
    #[wasm_bindgen(js_name = removeItem)]
    pub fn remove_item(key: &str);
    #[wasm_bindgen(js_name = itemsUnder)]
    pub fn items_under(prefix: &str) -> Vec<String>;
    #[wasm_bindgen(js_name = keepSaving)]
    pub fn keep_saving(save: JsValue);

    #[wasm_bindgen(js_name = receiveFiles)]
    pub fn receive_files(most_bytes: usize, receive: JsValue);
    #[wasm_bindgen(js_name = chooseFile)]
    pub fn choose_file();
    pub fn download(name: &str, bytes: &[u8]);

    #[wasm_bindgen(js_name = receiveText)]
    pub fn receive_text(pasted: JsValue, typed: JsValue, copied: JsValue);
    #[wasm_bindgen(js_name = readClipboard)]
    pub fn read_clipboard();
    #[wasm_bindgen(js_name = offerKeyboard)]
    pub fn offer_keyboard(field: &str, text: &str);
    #[wasm_bindgen(js_name = writeClipboard)]
    pub fn write_clipboard(text: &str, news: Option<&str>);
    pub fn share(text: &str, news: &str);

    #[wasm_bindgen(js_name = isAudible)]
    pub fn is_audible() -> bool;
    pub fn play(samples: &[f32], rate: u32, gain: f32, pan: f32);
    #[wasm_bindgen(js_name = fadeLoop)]
    pub fn fade_loop(id: u32, samples: &[f32], rate: u32, gain: f32, seconds: f32);
    #[wasm_bindgen(js_name = setVolume)]
    pub fn set_volume(gain: f32, seconds: f32);
}
