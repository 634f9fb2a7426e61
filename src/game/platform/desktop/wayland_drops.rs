//! Files that are dropped on the window under Wayland, which winit 0.30 does not report.

use std::{
    error::Error,
    ffi::OsString,
    io::{self, Read},
    os::{fd::AsFd, unix::ffi::OsStringExt},
    path::PathBuf,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    thread,
};

use bevy::{
    prelude::*,
    window::PrimaryWindow,
    winit::{DisplayHandleWrapper, EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent},
};
use percent_encoding::percent_decode_str;
use wayland_client::{
    Connection, Dispatch, Proxy, QueueHandle,
    backend::Backend,
    delegate_noop, event_created_child,
    globals::{GlobalListContents, registry_queue_init},
    protocol::{
        wl_data_device::{self, WlDataDevice},
        wl_data_device_manager::{DndAction, WlDataDeviceManager},
        wl_data_offer::{self, WlDataOffer},
        wl_registry::{self, WlRegistry},
        wl_seat::WlSeat,
    },
};
use winit::{
    event_loop::OwnedDisplayHandle,
    raw_window_handle::{HasDisplayHandle, RawDisplayHandle},
};

use crate::game::schedule::{Input, Listen};

const FILE_LIST: &str = "text/uri-list";
const LONGEST_LIST: u64 = 1 << 20;

static DROPPED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Under X11 it does nothing.
pub fn listen(app: &mut App) {
    let display = app.world().resource::<DisplayHandleWrapper>().0.clone();
    let event_loop = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    thread::spawn(move || follow_drags(&display, event_loop).inspect_err(|cause| warn!("no drops: {cause}")).is_ok());
    app.add_systems(Listen, report_drops.in_set(Input::Platform));
}

fn report_drops(mut drops: MessageWriter<FileDragAndDrop>, window: Single<Entity, With<PrimaryWindow>>) {
    let paths = std::mem::take(&mut *DROPPED.lock().unwrap_or_else(PoisonError::into_inner));
    drops.write_batch(paths.into_iter().map(|path_buf| FileDragAndDrop::DroppedFile { window: *window, path_buf }));
}

fn follow_drags(
    display: &OwnedDisplayHandle,
    event_loop: EventLoopProxy<WinitUserEvent>,
) -> Result<(), Box<dyn Error>> {
    let RawDisplayHandle::Wayland(handle) = display.display_handle()?.as_raw() else { return Ok(()) };
    // SAFETY: the pointer is winit's connection, which `display` keeps open for as long as this function runs.
    let connection = Connection::from_backend(unsafe { Backend::from_foreign_display(handle.display.as_ptr().cast()) });
    let (globals, mut queue) = registry_queue_init::<Drags>(&connection)?;
    let manager: WlDataDeviceManager = globals.bind(&queue.handle(), 3..=3, ())?;
    manager.get_data_device(&globals.bind(&queue.handle(), 1..=1, ())?, &queue.handle(), ());
    let mut drags = Drags { over_window: None, event_loop };
    loop {
        queue.blocking_dispatch(&mut drags)?;
    }
}

struct Drags {
    over_window: Option<WlDataOffer>,
    event_loop: EventLoopProxy<WinitUserEvent>,
}

/// Whether an offer is of files.
#[derive(Default)]
struct HasFiles(AtomicBool);

impl Dispatch<WlDataDevice, ()> for Drags {
    event_created_child!(Drags, WlDataDevice, [wl_data_device::EVT_DATA_OFFER_OPCODE => (WlDataOffer, HasFiles::default())]);

    fn event(
        drags: &mut Self,
        _: &WlDataDevice,
        event: wl_data_device::Event,
        _: &(),
        connection: &Connection,
        _: &QueueHandle<Self>,
    ) {
        match event {
            wl_data_device::Event::Enter { serial, id: Some(offer), .. } => {
                if offer.data().is_some_and(|HasFiles(has_files)| has_files.load(Ordering::Relaxed)) {
                    offer.accept(serial, Some(FILE_LIST.to_owned()));
                    offer.set_actions(DndAction::Copy, DndAction::Copy);
                }
                drags.over_window = Some(offer);
            }
            wl_data_device::Event::Drop if let Some(offer) = drags.over_window.take() => {
                let paths = receive(&offer, connection).map(|list| paths_in(&list)).unwrap_or_default();
                if !paths.is_empty() {
                    offer.finish();
                }
                offer.destroy();
                DROPPED.lock().unwrap_or_else(PoisonError::into_inner).extend(paths);
                // The game may be asleep. This fails only if it has ended.
                let _ = drags.event_loop.send_event(WinitUserEvent::WakeUp);
            }
            wl_data_device::Event::Leave if let Some(offer) = drags.over_window.take() => offer.destroy(),
            // That is the clipboard, which is read elsewhere.
            wl_data_device::Event::Selection { id: Some(offer) } => offer.destroy(),
            _ => {}
        }
    }
}

fn receive(offer: &WlDataOffer, connection: &Connection) -> io::Result<String> {
    let (reader, writer) = io::pipe()?;
    offer.receive(FILE_LIST.to_owned(), writer.as_fd());
    connection.flush().map_err(io::Error::other)?;
    drop(writer);
    io::read_to_string(reader.take(LONGEST_LIST))
}

/// From lines such as `file:///home/me/my%20gun.rle`. A host's name may stand before the path.
fn paths_in(list: &str) -> Vec<PathBuf> {
    let path_of = |line: &str| {
        let address = line.strip_prefix("file://")?;
        Some(OsString::from_vec(percent_decode_str(&address[address.find('/')?..]).collect()).into())
    };
    list.lines().filter_map(path_of).collect()
}

impl Dispatch<WlDataOffer, HasFiles> for Drags {
    fn event(
        _: &mut Self,
        _: &WlDataOffer,
        event: wl_data_offer::Event,
        files: &HasFiles,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        if matches!(event, wl_data_offer::Event::Offer { mime_type } if mime_type == FILE_LIST) {
            files.0.store(true, Ordering::Relaxed);
        }
    }
}

impl Dispatch<WlRegistry, GlobalListContents> for Drags {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

delegate_noop!(Drags: ignore WlSeat);
delegate_noop!(Drags: WlDataDeviceManager);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_of_addresses_gives_its_local_files() {
        let list = "# files\r\nfile:///home/me/my%20gun.rle\r\nhttps://example.org/a\r\nfile://box/tmp/%C3%A9.mc\r\n";
        assert_eq!(paths_in(list), ["/home/me/my gun.rle", "/tmp/é.mc"].map(PathBuf::from));
    }
}
