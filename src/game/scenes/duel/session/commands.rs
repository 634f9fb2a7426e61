//! Starts, resets and rewinds matches.

use bevy::prelude::*;

use super::{
    controls::Pressed,
    current::{Match, MatchBegan},
    handling::Control,
    hold::HoldNow,
    ladder::Rung,
    lesson::{self, Step},
    record::Record,
    setup::MatchSetup,
    switcher::Switcher,
};
use crate::{
    duel::{Arena, Side, Strategy},
    files::Document,
    game::{
        platform::{notice::Notice, transfer::Opened},
        scenes::duel::DUEL,
        shell::{
            action::Action,
            overlay::{Overlay, Show},
            scene::{Cancel, Reset, StepBack},
        },
    },
};

pub fn plugin(app: &mut App) {
    app.add_observer(start_match);
    app.add_observer(steer_match.run_if(in_state(DUEL))).add_observer(reset.run_if(in_state(DUEL)));
    app.add_observer(step_back.run_if(in_state(DUEL))).add_observer(stop_explaining.run_if(in_state(DUEL)));
}

pub static WATCH: Action = Action::new("Watch", &[], |world| world.trigger(StartMatch::Watch(Arena::standard())));
pub static WATCH_ARSENAL: Action =
    Action::new("Watch arsenal", &[], |world| world.trigger(StartMatch::Watch(Arena::arsenal())));
pub static PLAY: Action = Action::new("Play", &[], |world| world.trigger(StartMatch::Play));

/// These work from any scene.
#[derive(Event)]
pub enum StartMatch {
    Watch(&'static Arena),
    /// The lesson, and after that the highest rung reached.
    Play,
    Against(Strategy),
    Lesson,
    Chosen(Box<MatchSetup>),
}

/// For the match on show.
#[derive(Event, Clone, Copy, Debug)]
pub enum MatchCommand {
    /// The same players, with a new seed.
    Next,
    Rematch,
    Seek(u32),
    TakeOver(Side),
    Explain,
    OpenInLife,
}

fn start_match(start: On<StartMatch>, mut switcher: Switcher, record: Res<Record>) {
    let seed = switcher.seeds.next();
    let setup = match &*start {
        StartMatch::Watch(arena) => MatchSetup::watching(arena, seed),
        StartMatch::Against(opponent) => MatchSetup::against(*opponent, seed),
        StartMatch::Play if record.has_had_lesson => MatchSetup::against(Rung::to_play(&record).opponent, seed),
        StartMatch::Play | StartMatch::Lesson => lesson::setup(seed),
        StartMatch::Chosen(setup) => {
            switcher.seeds.go_on_from(setup.seed);
            (**setup).clone()
        }
    };
    switcher.start(setup);
}

fn steer_match(command: On<MatchCommand>, mut game: ResMut<Match>, mut switcher: Switcher) {
    debug!("{:?} at generation {}", *command, game.generation());
    match *command {
        MatchCommand::Next => switcher.start(game.setup().sequel(switcher.seeds.next())),
        MatchCommand::Rematch => {
            // It takes the old attempt's place among the unfinished matches.
            let mut rematch = Match::new(game.setup().rematch());
            rematch.place = std::mem::take(&mut game.place);
            switcher.begin(rematch);
        }
        MatchCommand::Seek(generation) => game.seek(generation),
        MatchCommand::TakeOver(side) if game.can_take_over(side).is_ok() => {
            let was_on_ladder = Rung::of(game.setup()).is_some();
            game.take_over(side);
            if was_on_ladder {
                let news = "From here it is practice, and opens no rung. The ladder match is in Recent matches.";
                switcher.commands.trigger(Notice::news(news));
            }
            switcher.run(game.setup());
            switcher.commands.trigger(MatchBegan);
            // Whoever joins a match in the middle needs a moment to look. Nothing holds a match of two people.
            if game.setup().people().count() > 1 {
                switcher.clock.set_paused(DUEL, true);
                switcher.commands.trigger(Notice::news("Two people play now, in real time. Space runs it."));
            } else if Step::of(&game).is_none() {
                switcher.commands.trigger(Pressed(side, Control::LastShip));
                switcher.commands.trigger(HoldNow);
            }
        }
        MatchCommand::TakeOver(_) => {}
        MatchCommand::Explain => {
            game.explain();
            switcher.clock.set_paused(DUEL, false);
        }
        MatchCommand::OpenInLife => {
            let (universe, notes) = (game.position().to_universe(), game.shown().notes());
            debug!("handing over {} cells", universe.board.population());
            switcher.commands.trigger(Opened::new(Document::Pattern { universe, notes, warnings: Vec::new() }));
        }
    }
}

fn reset(_: On<Reset>, mut commands: Commands, game: Res<Match>) {
    if game.setup().is_replay() {
        commands.trigger(MatchCommand::Seek(0));
    } else if game.is_under_way() {
        commands.trigger(Show(Overlay::ConfirmRestart));
    } else {
        commands.trigger(MatchCommand::Rematch);
    }
}

fn step_back(_: On<StepBack>, mut game: ResMut<Match>) {
    let generation = game.generation().min(game.timeline().length());
    game.seek(generation.saturating_sub(1));
}

fn stop_explaining(_: On<Cancel>, mut game: ResMut<Match>) {
    game.stop_explaining();
}
