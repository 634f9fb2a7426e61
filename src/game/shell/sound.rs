//! Plays the sounds that scenes ask for, each from where it is on the screen, and the music under them.

use std::{collections::HashMap, time::Duration};

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiPrimaryContextPass,
    egui::{self, output::OutputEvent},
};

use super::{action::Shortcut::Character, clock::has_work, prelude::*};
use crate::{
    game::platform::speaker::Speaker,
    life::Area,
    sound::{Clip, Cue, Layer, PlayingCues},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Tension>().init_resource::<MusicPreview>();
    app.stay_awake_while(|preview: Res<MusicPreview>| !preview.0.is_zero());
    app.add_observer(play.run_if(is_audible));
    app.add_systems(Update, forget_tension.run_if(state_changed::<Scene>).before(Frame::Derive));
    let play_music = has_work.pipe(wanted_tension).pipe(fade_music);
    app.add_systems(Update, (set_volume, play_music).chain().in_set(Frame::Present));
    app.add_systems(EguiPrimaryContextPass, play_clicks.after(UiOrder::End));
}

/// The furthest that a sound is panned, since one that is wholly in one ear is tiring on headphones.
const WIDEST_PAN: f32 = 0.85;
/// Widens the panning, since most sounds come from the middle half of the screen and would hardly be panned.
const PAN_SPREAD: f32 = 1.7;
/// How long the music plays after its volume was set, and at what tension.
const PREVIEW: (Duration, f32) = (Duration::from_secs(2), 0.8);

pub static MUTE: Action = Action::new("Sound off or on", &[Character("M")], |world| {
    let mut settings = world.resource_mut::<Settings>();
    settings.muted ^= true;
    let news = if settings.muted { "Sound is off." } else { "Sound is on." };
    world.trigger(Notice::news(news).about("sound"));
});

#[derive(Event)]
pub struct Sound {
    cue: Cue,
    /// Where on the board the sound comes from.
    source: Option<Area>,
}

impl Sound {
    pub fn new(cue: Cue) -> Self {
        Self { cue, source: None }
    }

    pub fn at(source: Area, cue: Cue) -> Self {
        Self { cue, source: Some(source) }
    }
}

/// How tense the scene is, from 0 to 1. The music follows it while the board runs, and `None` is silence.
#[derive(Resource, Default)]
pub struct Tension(pub Option<f32>);

/// How much longer the music plays, so that its volume can be judged.
#[derive(Resource, Default)]
pub struct MusicPreview(Duration);

impl MusicPreview {
    pub fn start(&mut self) {
        self.0 = PREVIEW.0;
    }
}

/// Whether a sound would be heard. A scene can skip working out its sounds when none would.
pub fn is_audible(speaker: Option<Res<Speaker>>, settings: Res<Settings>) -> bool {
    !settings.muted && speaker.is_some_and(|speaker| speaker.is_live())
}

fn play(
    sound: On<Sound>,
    mut speaker: ResMut<Speaker>,
    mut clips: Local<HashMap<Cue, Clip>>,
    mut voices: Local<PlayingCues>,
    view: Res<View>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
) {
    let clip = clips.entry(sound.cue).or_insert_with(|| sound.cue.clip());
    let Some(gain) = voices.admit(sound.cue, clip, time.elapsed()) else { return };
    let across = |area| egui::remap_clamp(view.screen_rect(area).center().x, view.stage().x_range(), -1.0..=1.0);
    let pan = WIDEST_PAN * (PAN_SPREAD * sound.source.map_or(0.0, across)).clamp(-1.0, 1.0);
    speaker.play(clip, gain * loudness(settings.effects_volume), pan);
}

fn set_volume(mut speaker: If<ResMut<Speaker>>, settings: Res<Settings>, mut was_muted: Local<bool>) {
    if std::mem::replace(&mut *was_muted, settings.muted) != settings.muted {
        speaker.set_volume(f32::from(!settings.muted));
    }
}

fn forget_tension(mut tension: ResMut<Tension>) {
    tension.0 = None;
}

fn wanted_tension(
    In(is_running): In<bool>,
    mut preview: ResMut<MusicPreview>,
    tension: Res<Tension>,
    time: Res<Time<Real>>,
) -> Option<f32> {
    preview.0 = preview.0.saturating_sub(time.delta());
    // Round the tension to tenths, so that a fade is not begun again in every frame.
    let of_scene = tension.0.filter(|_| is_running).map(|tension| (10.0 * tension).round() / 10.0);
    of_scene.or((!preview.0.is_zero()).then_some(PREVIEW.1))
}

fn fade_music(
    In(tension): In<Option<f32>>,
    mut speaker: Option<ResMut<Speaker>>,
    mut layers: Local<HashMap<Layer, (Clip, f32)>>,
    settings: Res<Settings>,
) {
    let Some(speaker) = &mut speaker else { return };
    let tension = tension.filter(|_| speaker.is_live() && !settings.muted);
    for layer in Layer::ALL {
        let gain = tension.map_or(0.0, |tension| layer.gain(tension) * loudness(settings.music_volume));
        if gain != layers.get(&layer).map_or(0.0, |&(_, gain)| gain) {
            let (clip, last_gain) = layers.entry(layer).or_insert_with(|| (layer.clip(), 0.0));
            *last_gain = gain;
            speaker.fade_loop(layer, clip, gain);
        }
    }
}

fn play_clicks(mut commands: Commands, mut context: Single<&mut EguiContext>) {
    if context.get_mut().output(|output| output.events.iter().any(|event| matches!(event, OutputEvent::Clicked(_)))) {
        commands.trigger(Sound::new(Cue::Click));
    }
}

/// Converts a volume setting to a gain. It is squared, because the ear hears ratios.
fn loudness(percent: u8) -> f32 {
    (f32::from(percent) / 100.0).powi(2)
}
