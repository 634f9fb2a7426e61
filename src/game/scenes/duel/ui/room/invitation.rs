//! How others get into a room: its code, its address, and a QR code of its link.

use bevy_egui::egui::{Color32, Label, Mesh, Rect, RichText, Sense, Ui, Vec2, vec2};
use qrcodegen::{QrCode, QrCodeEcc};

use crate::game::{
    platform::{
        IS_BROWSER,
        clipboard::{CopyText, Share},
        system,
    },
    scenes::duel::online::Attendance,
    shell::prelude::*,
};

/// The blank modules that a scanner needs round the code.
const QUIET_ZONE: i32 = 4;

/// The last link and its picture, which takes a millisecond to make.
#[derive(Default)]
pub struct Picture(Option<(String, QrCode)>);

pub fn show(ui: &mut Ui, actions: &mut Actions, attendance: &mut Attendance, picture: &mut Picture) {
    let site = IS_BROWSER.then(system::address).and_then(|address| address.parse().ok());
    let (Some(code), Some(link)) = (attendance.client.code(), attendance.link(site.as_ref())) else { return };
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.label(RichText::new(code.to_string()).font(bold(44.0)).extra_letter_spacing(6.0).color(ui.palette().accent));
    ui.add(
        Label::new(RichText::new(format!("at {}", site.as_ref().unwrap_or(attendance.address()))).font(bold(15.0)))
            .wrap(),
    );
    let is_private = attendance.hosting.as_ref().is_some_and(|hosting| hosting.on_network().is_empty());
    if !is_private {
        picture.0.take_if(|(drawn, _)| *drawn != link);
        picture.0 =
            picture.0.take().or_else(|| Some((link.clone(), QrCode::encode_text(&link, QrCodeEcc::Medium).ok()?)));
        picture.0.iter().for_each(|(_, code)| paint(ui, code));
    }
    if let Some(hosting) = &mut attendance.hosting {
        if is_private {
            ui.note("So far only this computer can join.");
            let tip = "Phones and computers on the same network can then join by the code";
            if ui.tool(icon::WIFI_HIGH, "Let other devices join", true, tip).clicked() {
                hosting.open_to_network().err().into_iter().for_each(|cause| actions.trigger(Notice::problem(cause)));
            }
        } else if hosting.on_network().len() > 1 {
            let tip = "This computer is on several networks. Try the next, if others cannot reach this one";
            attendance.address_index += usize::from(ui.plain_button("Another address", tip).clicked());
        }
        if !hosting.has_site() {
            ui.note("Browsers cannot join, since there is no folder called site beside the game. Desktops can.");
        }
    }
    let (face, label) = if ui.is_small() { (icon::SHARE_NETWORK, "Share") } else { (icon::LINK, "Copy link") };
    if ui.tool(face, label, false, "A link that leads straight to this room").clicked() {
        actions.trigger(Share(CopyText { text: link, news: "Copied the link to this room.".to_owned() }));
    }
}

/// It is black on white in every palette, and in whole pixels, as scanners want it.
fn paint(ui: &mut Ui, code: &QrCode) {
    let (modules, pixel) = ((code.size() + 2 * QUIET_ZONE) as f32, 1.0 / ui.pixels_per_point());
    let widest = if ui.is_small() { 150.0 } else { 240.0_f32 };
    let module = (widest / modules / pixel).floor().max(2.0) * pixel;
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(module * modules), Sense::hover());
    response.named("A QR code of the link");
    let (corner, mut mesh) = ((rect.min / pixel).round() * pixel, Mesh::default());
    mesh.add_colored_rect(Rect::from_min_size(corner, rect.size()), Color32::WHITE);
    let all = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
    for (x, y) in all.filter(|&(x, y)| code.get_module(x, y)) {
        let place = corner + vec2((x + QUIET_ZONE) as f32, (y + QUIET_ZONE) as f32) * module;
        mesh.add_colored_rect(Rect::from_min_size(place, Vec2::splat(module)), Color32::BLACK);
    }
    ui.painter().add(mesh);
}
