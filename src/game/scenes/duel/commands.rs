//! What the user can ask for: starting, resetting, rewinding and taking over matches.

use std::mem;

use bevy::prelude::*;

use super::{
    DUEL,
    channel::{KnockoutMatch, TuneIn},
    matches::{
        Explanation, InstantReplay, MainMatch, MatchBundle, MatchData, MatchDataItem, MatchSetup, Phase, PlayerKind,
        Seeds, Shown, Story,
    },
    person::{Control, HoldNow, Pressed},
    progress::{Campaign, FleetChoice, OwnFleet, PlayDaily, Record, Step, Wins},
    storage::archive::ArchiveSlot,
};
use crate::{
    campaign::{Mission, daily},
    duel::Side,
    files::Document,
    game::{
        platform::{today, transfer::Opened},
        shell::prelude::*,
    },
};

pub fn plugin(app: &mut App) {
    app.add_observer(start_match).add_observer(play_daily);
    app.add_observer(steer_match.run_if(in_state(DUEL))).add_observer(reset.run_if(in_state(DUEL)));
    app.add_observer(step_back.run_if(in_state(DUEL))).add_observer(stop_explaining.run_if(in_state(DUEL)));
}

pub static WATCH: Action = Action::new("Watch", &[], |world| world.trigger(TuneIn));
pub static PLAY: Action = Action::new("Play", &[], |world| world.trigger(StartMatch::Play));

/// Starts a match, from any scene.
#[derive(Event)]
pub enum StartMatch {
    /// The lesson, or once that is done the campaign's map.
    Play,
    Mission(&'static Mission),
    Lesson,
    /// Lets each person in it choose a fleet first, if its arena has them.
    AfterFleets(Box<MatchSetup>),
    Chosen(Box<MatchSetup>),
}

/// Does something to the match on show.
#[derive(Event, Clone, Copy, Debug)]
pub enum MatchCommand {
    /// The knockout goes on or, outside it, the same players meet again with a new seed.
    Next,
    Rematch,
    /// Begins a step of the lesson, afresh.
    BeginStep(Step),
    /// Ends the lesson for good, and goes on to the campaign.
    LeaveLesson,
    Seek(u32),
    TakeOver(Side),
    Explain,
    OpenInLife,
}

fn start_match(
    start: On<StartMatch>,
    mut commands: Commands,
    mut seeds: ResMut<Seeds>,
    (record, wins): (Res<Record>, Res<Wins>),
    fleet: Res<OwnFleet>,
) {
    let setup = match &*start {
        StartMatch::Mission(mission) => {
            let arena = mission.arena(&Campaign::new(&wins, &record).ships());
            let setup = MatchSetup::of_mission(mission, &arena.expect("every prize is a ship of fleet"), seeds.next());
            return commands.trigger(StartMatch::AfterFleets(Box::new(setup)));
        }
        StartMatch::Play if record.has_had_lesson => return commands.trigger(Show(Overlay::Campaign)),
        StartMatch::Play | StartMatch::Lesson => Step::Fire.setup(),
        StartMatch::AfterFleets(setup) => match FleetChoice::first((**setup).clone(), &fleet) {
            Some(choice) => {
                commands.insert_resource(choice);
                return commands.trigger(Show(Overlay::Fleet));
            }
            None => return commands.trigger(StartMatch::Chosen(setup.clone())),
        },
        StartMatch::Chosen(setup) => {
            seeds.go_on_from(setup.seed);
            (**setup).clone()
        }
    };
    commands.spawn((MainMatch, MatchBundle::new(setup)));
}

fn play_daily(_: On<PlayDaily>, mut commands: Commands) {
    let duel = daily::duel_for(today());
    commands.spawn((MainMatch, MatchBundle::new(MatchSetup::against(duel.opponent, &duel.arena, duel.seed()))));
}

fn steer_match(
    command: On<MatchCommand>,
    mut commands: Commands,
    game: Shown<(MatchData, &mut ArchiveSlot, &Story, Has<KnockoutMatch>)>,
    mut record: ResMut<Record>,
    seeds: Res<Seeds>,
    store: Res<Store>,
) {
    let (mut game, mut slot, story, is_knockout) = game.into_inner();
    let now = game.read();
    debug!("{:?} at generation {}", *command, now.generation());
    match *command {
        MatchCommand::Next if is_knockout => commands.trigger(TuneIn),
        MatchCommand::Next => _ = commands.spawn((MainMatch, MatchBundle::new(now.setup().sequel(seeds.next())))),
        MatchCommand::Rematch => replace(now.setup().rematch(), &mut slot, &mut commands),
        MatchCommand::BeginStep(step) => replace(step.setup(), &mut slot, &mut commands),
        MatchCommand::LeaveLesson => {
            record.has_had_lesson = true;
            store.discard(slot.place.clone());
            commands.trigger(StartMatch::Play);
        }
        MatchCommand::Seek(generation) => {
            game.seek(generation);
            commands.entity(game.entity).remove::<InstantReplay>();
        }
        MatchCommand::TakeOver(side) if now.can_take_over(side).is_ok() => {
            // A person's own attempt keeps its file, so it stays among the recent matches and still counts.
            *slot = ArchiveSlot::new(if now.setup().has_local_person() { default() } else { slot.place.clone() });
            take_over(&mut game, side, &mut commands);
        }
        MatchCommand::TakeOver(_) => {}
        MatchCommand::Explain => {
            if let Some(downfall) = story.downfall(now.timeline()).cloned() {
                game.seek(downfall.start);
                commands.entity(game.entity).insert(Explanation(downfall));
            }
            commands.trigger(ClockCommand::Run);
        }
        MatchCommand::OpenInLife => {
            let (universe, notes) = (now.position().to_universe(), now.shown().notes());
            debug!("handing over {} cells", universe.board.population());
            commands.trigger(Opened::new(Document::Pattern { universe, notes, warnings: Vec::new() }));
        }
    }
}

/// Starts a match that takes the old one's place among the unfinished matches.
fn replace(setup: MatchSetup, old: &mut ArchiveSlot, commands: &mut Commands) {
    commands.spawn((MainMatch, MatchBundle::new(setup), ArchiveSlot::new(mem::take(&mut old.place))));
}

fn take_over(game: &mut MatchDataItem, side: Side, commands: &mut Commands) {
    if game.read().setup().counts && game.read().setup().has_local_person() {
        let news = "From here it is practice, and counts for nothing. Your match is in Recent matches.";
        commands.trigger(Notice::news(news));
    }
    game.take_over(side, commands);
    // Whoever joins a match in the middle needs a moment to look. Nothing holds a match of two people.
    if game.read().setup().local_sides().count() > 1 {
        commands.trigger(ClockCommand::Stop);
        commands.trigger(Notice::news("Two people play now, in real time. It is paused until you are ready."));
    } else if !game.read().setup().has_player(&PlayerKind::Pupil) {
        commands.trigger(Pressed(side, Control::LastShip));
        commands.trigger(HoldNow);
    }
}

fn reset(_: On<Reset>, mut commands: Commands, game: Shown, is_knockout: Shown<Has<KnockoutMatch>>) {
    if game.setup().is_replay() || game.setup().is_online() || *is_knockout {
        commands.trigger(MatchCommand::Seek(0));
    } else if game.is_under_way() {
        commands.trigger(Show(Overlay::ConfirmRestart));
    } else {
        commands.trigger(MatchCommand::Rematch);
    }
}

fn step_back(_: On<StepBack>, mut commands: Commands, game: Shown) {
    commands.trigger(MatchCommand::Seek(game.generation().min(game.timeline().length()).saturating_sub(1)));
}

fn stop_explaining(_: On<Cancel>, mut commands: Commands, game: Shown) {
    // After a loss on time, the explanation ends before the match did.
    if game.phase() == Phase::Over && game.generation() < game.timeline().length() {
        commands.trigger(MatchCommand::Seek(game.timeline().length()));
    }
    commands.entity(game.entity).remove::<Explanation>();
}
