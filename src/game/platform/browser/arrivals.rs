//! What the page hands to the game between frames: files that were chosen or dropped, pasted or typed text, links,
//! Back, and what a screen reader has pressed.

use std::{cell::RefCell, io};

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use wasm_bindgen::prelude::*;

use super::{page, screen_reader::MirrorPressed, typing::Typed};
use crate::{
    files::{FileError, NamedBytes},
    game::{
        platform::{
            Back,
            clipboard::{Pasted, copy_notice},
            transfer::opening,
        },
        schedule::{Input, Listen},
    },
    pattern::{Fault, MAX_FILE_BYTES},
};

pub fn plugin(app: &mut App) {
    let event_loop = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let arrive = move |arrival| {
        ARRIVALS.with_borrow_mut(|arrivals| arrivals.push(arrival));
        // Wake the game in case it is asleep. Sending fails only if the game has ended.
        let _ = event_loop.send_event(WinitUserEvent::WakeUp);
    };
    let (arrive_pasted, arrive_typed, arrive_copied) = (arrive.clone(), arrive.clone(), arrive.clone());
    let (arrive_back, arrive_press) = (arrive.clone(), arrive.clone());
    page::receive_back(Closure::<dyn Fn()>::new(move || arrive_back(Arrival::Back)).into_js_value());
    page::receive_presses(Closure::<dyn Fn(u64)>::new(move |id| arrive_press(Arrival::Press(id))).into_js_value());
    let file =
        Closure::<dyn Fn(String, Option<Vec<u8>>)>::new(move |name, bytes| arrive(Arrival::File { name, bytes }));
    let text = Closure::<dyn Fn(String)>::new(move |text| arrive_pasted(Arrival::Text(text)));
    let typed = Closure::<dyn Fn(Option<String>)>::new(move |text| arrive_typed(Arrival::Typed(text)));
    let copied = Closure::<dyn Fn(String)>::new(move |news| arrive_copied(Arrival::Copied(news)));
    page::receive_files(MAX_FILE_BYTES + 1, file.into_js_value());
    page::receive_text(text.into_js_value(), typed.into_js_value(), copied.into_js_value());
    app.add_systems(Listen, take_arrivals.in_set(Input::Requests));
}

enum Arrival {
    /// The page reads one byte past the size limit at most. It gives no bytes if the file cannot be read.
    File {
        name: String,
        bytes: Option<Vec<u8>>,
    },
    Text(String),
    Typed(Option<String>),
    /// The clipboard has accepted a text. The string is the notice to show for that.
    Copied(String),
    Back,
    Press(u64),
}

thread_local!(static ARRIVALS: RefCell<Vec<Arrival>> = const { RefCell::new(Vec::new()) });

fn take_arrivals(mut commands: Commands) {
    for arrival in ARRIVALS.take() {
        match arrival {
            Arrival::File { name, bytes } => {
                commands.spawn(opening(&name.clone(), move || match bytes {
                    Some(bytes) if bytes.len() <= MAX_FILE_BYTES => Ok(NamedBytes { name, bytes }),
                    Some(_) => Err(FileError::opening(name, Fault::TooManyBytes(MAX_FILE_BYTES))),
                    None => Err(FileError::opening(name, io::Error::other("it is a folder, or cannot be read"))),
                }));
            }
            Arrival::Text(text) => commands.trigger(Pasted(text)),
            Arrival::Typed(text) => commands.trigger(Typed(text)),
            Arrival::Copied(news) => commands.trigger(copy_notice(Ok(&news))),
            Arrival::Back => commands.trigger(Back),
            Arrival::Press(id) => commands.trigger(MirrorPressed(id)),
        }
    }
}
