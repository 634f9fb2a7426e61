//! Listens to the game through the real mixer.

use bevy::prelude::*;

use super::Game;
use crate::{
    game::{
        platform::desktop::recorder::Recorder,
        shell::{prelude::*, sound::Sound},
    },
    life::Area,
    sound::{Clip, Cue},
};

/// What came out of the two speakers.
pub struct Recording(Vec<[f32; 2]>);

impl Game {
    pub fn with_speaker(mut self) -> Self {
        Recorder::plug_in(&mut self.app);
        self
    }

    pub fn listen(&mut self, meanwhile: impl FnOnce(&mut Game)) -> Recording {
        self.get::<Recorder>().take();
        meanwhile(self);
        Recording(self.get::<Recorder>().take())
    }

    pub fn settings(&mut self) -> Mut<'_, Settings> {
        self.app.world_mut().resource_mut()
    }
}

impl Recording {
    pub fn peak(&self) -> f32 {
        self.0.as_flattened().iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
    }

    /// Looks for a cue by correlation. Returns its strength on the left and on the right, if it is there.
    pub fn find(&self, cue: Cue) -> Option<[f32; 2]> {
        let clip: Clip = cue.clip();
        // Match only the part of the cue that starts at its loudest sample.
        let loudest = (0..).zip(clip.samples()).max_by(|a, b| a.1.abs().total_cmp(&b.1.abs())).unwrap().0;
        let wanted: Vec<_> = clip.samples()[loudest..].iter().step_by(8).take(400).copied().collect();
        let energy: f32 = wanted.iter().map(|sample| sample * sample).sum();
        let fit = |frames: &[[f32; 2]]| {
            let pairs = || frames.iter().step_by(8).zip(&wanted);
            let strengths = [0, 1].map(|ear| pairs().map(|(frame, sample)| frame[ear] * sample).sum::<f32>() / energy);
            let total: f32 = pairs().map(|(frame, _)| frame[0] * frame[0] + frame[1] * frame[1]).sum();
            ((strengths[0].powi(2) + strengths[1].powi(2)) * energy / total.max(1e-9), strengths)
        };
        let (share, strengths) = self.0.windows(8 * wanted.len()).map(fit).max_by(|a, b| a.0.total_cmp(&b.0))?;
        (share > 0.6).then_some(strengths.map(f32::abs))
    }
}

#[test]
fn a_cue_sounds_on_its_own_side_at_the_chosen_volume() {
    let mut game = Game::new(MAIN_MENU).with_speaker();
    let strengths = |game: &mut Game, x| {
        let heard = game.listen(|game| {
            game.trigger(Sound::at(Area::new(x, 40, 2, 2), Cue::Block));
            game.frames(30);
        });
        assert_eq!(heard.find(Cue::Contact), None);
        heard.find(Cue::Block).unwrap()
    };
    let [left, middle, right] = [5, 79, 153].map(|x| strengths(&mut game, x));
    assert!(left[0] > 2.0 * left[1] && right[1] > 2.0 * right[0] && (middle[0] - middle[1]).abs() < 0.01);
    game.settings().effects_volume = 45;
    assert!((strengths(&mut game, 79)[0] / middle[0] - 0.25).abs() < 0.01);
}

#[test]
fn buttons_click_until_m_is_pressed_and_that_is_kept() {
    let mut game = Game::new(MAIN_MENU).with_speaker();
    let click = |game: &mut Game, label| {
        game.listen(|game| {
            game.click(label);
            game.frames(10);
        })
    };
    assert_eq!(game.listen(|game| game.frames(300)).peak(), 0.0, "the duel behind the menu is silent");
    game.click("More");
    assert!(click(&mut game, "Settings").find(Cue::Click).is_some());
    game.click("Music");
    game.frames(30);
    assert!(game.listen(|game| game.frames(30)).peak() > 0.0, "the bed is previewed");
    game.write("mmm");
    assert_eq!(game.notices(), "Sound is off.");
    game.frames(10);
    assert_eq!(click(&mut game, "Light").peak(), 0.0);
    game.click("Sound effects");
    assert!(!game.get::<Settings>().muted);
    game.write("m");
    let kept = *game.restart(MAIN_MENU).get::<Settings>();
    assert_eq!((kept.muted, kept.music_volume), (true, 50));
}
