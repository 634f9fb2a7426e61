//! Fonts, egui's style, and the interface's scale.

use std::sync::Arc;

use bevy::{prelude::*, window::PrimaryWindow};
use bevy_egui::{
    EguiContext, EguiPreUpdateSet,
    egui::{
        self, Color32, FontData, FontFamily, FontId, FontTweak, Stroke, TextStyle, epaint::text::VariationCoords,
        style::WidgetVisuals, vec2,
    },
};

use super::screen_size::{FINGER, OnScreen, ScreenSize};
use crate::game::{
    platform::system,
    shell::{
        palette::{Palette, PaletteChoice, tint},
        settings::Settings,
    },
};

pub fn plugin(app: &mut App) {
    let systems = (install_fonts, apply_palette.run_if(resource_changed::<Settings>), apply_size);
    app.add_systems(
        PreUpdate,
        systems.chain().after(EguiPreUpdateSet::InitContexts).before(EguiPreUpdateSet::ProcessInput),
    );
}

pub trait Themed {
    fn palette(&self) -> &'static Palette;
}

impl Themed for egui::Context {
    fn palette(&self) -> &'static Palette {
        self.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or(PaletteChoice::default().colours())
    }
}

const BOLD: &str = "bold";

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

fn install_fonts(mut context: Single<&mut EguiContext, Added<EguiContext>>) {
    let mut fonts = egui::FontDefinitions::default();
    let fallbacks = fonts.families.remove(&FontFamily::Proportional).unwrap_or_default();
    let icons = FontData::from_static(&super::icons::chosen::bold::FONT);
    fonts.font_data.insert("icons".to_owned(), Arc::new(icons));
    for (name, family, weight) in [("regular", FontFamily::Proportional, 450.0), (BOLD, bold(0.0).family, 680.0)] {
        let tweak = FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..default() };
        fonts.font_data.insert(
            name.to_owned(),
            Arc::new(FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).tweak(tweak)),
        );
        fonts.families.insert(family, [name.to_owned()].into_iter().chain(fallbacks.clone()).collect());
    }
    fonts.families.entry(FontFamily::Monospace).or_default().push("regular".to_owned());
    // Inter has glyphs of its own at some of the icons' code points, so icons need their own family.
    fonts.families.insert(icons_font(0.0).family, ["icons", "regular"].map(str::to_owned).into());
    context.get_mut().set_fonts(fonts);
    // Ctrl with + and - belongs to the game, not to egui's zoom.
    context.get_mut().options_mut(|options| options.zoom_with_keyboard = false);
    // A long press has no meaning of its own, and on a slow device a tap can look like one.
    context.get_mut().options_mut(|options| options.input_options.max_click_duration = 3.0);
}

pub fn icons_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

fn apply_palette(mut context: Single<&mut EguiContext>, settings: Res<Settings>, mut clear: ResMut<ClearColor>) {
    let (context, palette) = (context.get_mut(), settings.colours());
    clear.0 = tint(palette.ground, 1.0);
    context.data_mut(|data| data.insert_temp(egui::Id::NULL, palette));
    context.all_styles_mut(|style| {
        style.visuals = visuals(palette);
        style.animation_time = if settings.reduced_motion { 0.0 } else { 0.1 };
        style.text_styles = [
            (TextStyle::Small, regular(12.0)),
            (TextStyle::Body, regular(14.0)),
            (TextStyle::Button, regular(14.0)),
            (TextStyle::Heading, bold(22.0)),
            (TextStyle::Monospace, FontId::monospace(13.0)),
        ]
        .into();
        style.scroll_animation = egui::style::ScrollAnimation::none();
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;
        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding) = (vec2(6.0, 6.0), vec2(9.0, 5.0));
        (spacing.icon_width, spacing.icon_width_inner) = (18.0, 10.0);
        (spacing.menu_margin, spacing.tooltip_width, spacing.icon_spacing) = (8.into(), 340.0, 8.0);
        spacing.scroll = egui::style::ScrollStyle::solid();
        spacing.scroll.fade.strength = 0.0;
    });
}

fn visuals(palette: &Palette) -> egui::Visuals {
    let widget = |fill, border| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: border,
        corner_radius: 6.into(),
        fg_stroke: Stroke::new(1.5, palette.text),
        expansion: 0.0,
    };
    let line = Stroke::new(1.0, palette.line);
    let shadow = egui::Shadow { offset: [0, 4], blur: 16, spread: 0, color: Color32::from_black_alpha(70) };
    egui::Visuals {
        widgets: egui::style::Widgets {
            noninteractive: widget(palette.panel, line),
            inactive: widget(palette.raised, Stroke::new(1.0, palette.raised)),
            hovered: widget(palette.hovered, Stroke::new(1.0, palette.hovered)),
            // egui also uses this style for the widget that has the keyboard's focus.
            active: widget(palette.hovered, Stroke::new(1.0, palette.text)),
            open: widget(palette.hovered, line),
        },
        selection: egui::style::Selection {
            bg_fill: palette.raised.lerp_to_gamma(palette.accent, 0.25),
            stroke: Stroke::new(
                1.0,
                palette.accent.lerp_to_gamma(palette.text, if palette.is_dark { 0.0 } else { 0.6 }),
            ),
        },
        // Blending in linear light thins dark text, so the light palette needs the dark one's fuller glyphs.
        text_options: egui::Visuals::dark().text_options,
        weak_text_color: Some(palette.faint),
        extreme_bg_color: palette.ground,
        panel_fill: palette.panel,
        window_fill: palette.panel,
        window_stroke: line,
        window_corner_radius: 12.into(),
        menu_corner_radius: 8.into(),
        // A shadow is drawn under the whole card, which without a GPU would double a large one's cost.
        window_shadow: egui::Shadow::NONE,
        popup_shadow: shadow,
        slider_trailing_fill: true,
        handle_shape: egui::style::HandleShape::Circle,
        ..if palette.is_dark { egui::Visuals::dark() } else { egui::Visuals::light() }
    }
}

fn apply_size(
    mut context: Single<&mut EguiContext>,
    window: Single<&Window, With<PrimaryWindow>>,
    settings: Res<Settings>,
) {
    let (context, enlargement) = (context.get_mut(), system::enlargement());
    let pixels = (window.size() * enlargement).round();
    let size = ScreenSize::of(pixels);
    context.data_mut(|data| data.insert_temp(egui::Id::NULL, size));
    context.set_zoom_factor(size.scale(pixels, settings.interface_scale.clamp(50, 200) as f32 / 100.0) / enlargement);
    let (control, scroll_bar) = if context.is_small() { (vec2(FINGER, FINGER), 3.0) } else { (vec2(30.0, 28.0), 6.0) };
    // A light handle would be taken for the track in the light palette, and a thin one needs to stand out.
    let is_handle_strong = context.is_small() || !context.palette().is_dark;
    context.all_styles_mut(|egui::Style { spacing, .. }| {
        (spacing.interact_size, spacing.scroll.bar_width, spacing.scroll.foreground_color) =
            (control, scroll_bar, is_handle_strong);
    });
}
