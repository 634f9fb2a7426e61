//! What someone listening to a match hears.

use super::*;
use crate::{
    duel::{DuelState, MatchEvent, Replay, Timeline, drama},
    files::Document,
    game::{platform::transfer::Opened, tests::Recording},
    sound::{Cue, Size},
};

/// Red fires once. Blue drops a block far from the ship, and loses its core.
fn one_shot() -> Timeline {
    let mut timeline = Timeline::new(DuelState::new(Arena::standard().clone(), 1));
    while timeline.verdict().is_none() {
        let left = (timeline.length() == 70).then_some(Move::Fire(Shot::light(44)));
        let right = (timeline.length() == 130).then_some(Arena::standard().base(Side::Right).block_at(20, 2));
        timeline.play(PerSide { left, right }).unwrap();
    }
    timeline
}

impl Game {
    fn listening_to(timeline: Timeline) -> Self {
        let mut game = Game::new(MAIN_MENU).with_speaker();
        game.settings().music_volume = 0;
        let replay = Replay::new(PerSide::from_fn(|_| "classic".to_owned()), timeline);
        game.trigger(Opened::new(Document::Replay(Box::new(replay))));
        game
    }

    /// From a pause just before a generation, for some frames.
    fn listen_from(&mut self, generation: u32, frames: usize) -> Recording {
        self.trigger(ClockCommand::Stop);
        self.frames(240);
        let seeking = self.listen(|game| game.trigger(MatchCommand::Seek(generation.saturating_sub(2))));
        assert_eq!(seeking.peak(), 0.0);
        self.listen(|game| {
            game.trigger(ClockCommand::Run);
            game.frames(frames);
        })
    }
}

#[test]
fn each_event_sounds_on_its_own_side_and_a_seek_is_silent() {
    let timeline = one_shot();
    let (end, mut duel) = (timeline.length(), timeline.at(0));
    let is_contact = |event: &MatchEvent| matches!(event, MatchEvent::Contact { .. });
    let contact = (0..end).find(|_| timeline.retrace(&mut duel).iter().any(is_contact)).unwrap();
    let doom = (0..end).find(|&at| drama::doomed_core(timeline.at(at).position()).is_some()).unwrap();
    let mut game = Game::listening_to(timeline);
    for (generation, cue, side) in [
        (70, Cue::Launch(Piece::light()), Side::Left),
        (130, Cue::Block, Side::Right),
        (contact, Cue::Contact, Side::Right),
        (doom, Cue::Danger, Side::Right),
        (end, Cue::Fall, Side::Right),
    ] {
        let [left, right] = game.listen_from(generation, 50).find(cue).unwrap_or_else(|| panic!("no {cue:?}"));
        assert_eq!(left > right, side == Side::Left, "{cue:?}");
    }
    assert_eq!(game.listen_from(150, 20).peak(), 0.0, "a ship in flight is no explosion");
}

#[test]
fn an_explosion_is_heard_where_it_is() {
    let timeline = play_match(Arena::arsenal(), 2, PerSide::default());
    let is_large_at_left = |&at: &u32| drama::turmoil(timeline.at(at).position())[..2].iter().any(|band| band.1 >= 32);
    let generation = (0..timeline.length()).find(is_large_at_left).unwrap();
    let [left, right] =
        Game::listening_to(timeline).listen_from(generation, 30).find(Cue::Explosion(Size::Large)).unwrap();
    assert!(left > right);
}

#[test]
fn a_match_never_clips_at_any_speed_and_its_bed_stops_with_it() {
    let mut game = Game::watching_standard().with_speaker();
    (game.settings().effects_volume, game.settings().music_volume) = (100, 100);
    for faster in ["++", "++++++++"] {
        game.write(faster);
        let peak = game.listen(|game| game.until(|game| game.on_show().phase() == Phase::Over)).peak();
        assert!((0.2..0.98).contains(&peak), "{peak}");
        game.trigger(MatchCommand::Seek(0));
    }

    game.settings().effects_volume = 0;
    game.write("----------");
    let mut bed_at = |generation| {
        game.trigger(MatchCommand::Seek(generation));
        game.frames(200);
        game.listen(|game| game.frames(60)).peak()
    };
    let (calm, tense) = (bed_at(0), bed_at(1600));
    assert!(0.0 < calm && 1.5 * calm < tense, "{calm} {tense}");
    game.write(" ");
    game.frames(60);
    assert_eq!(game.listen(|game| game.frames(30)).peak(), 0.0);
}

#[test]
fn a_person_hears_a_loss() {
    let mut game = Game::new(MAIN_MENU).with_speaker();
    game.begin(MatchSetup::against(Strategy::Bruiser, Arena::fleet(), 1));
    game.write("++++++++++");
    game.until(|game| game.on_show().phase() == Phase::Aftermath);
    let heard = game.listen(|game| game.frames(150));
    assert!(heard.find(Cue::Loss).is_some() && heard.find(Cue::Win).is_none());
}
