//! Watch, as a channel: it shows one knockout after another, and the viewer may pick a favourite in each match.

use bevy::prelude::*;

use super::{
    DUEL,
    matches::{
        Happened, Introduction, KnownLulls, MainMatch, MatchBegan, MatchBundle, MatchDataReadOnly, MatchSetup, Shown,
    },
    progress::Picks,
};
use crate::{
    duel::{AnyAi, MatchEvent, Side, Verdict},
    game::{platform::system::threads::Task, shell::prelude::*},
    knockout::{Knockout, Scouted, scout},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Channel>().stay_awake_while(is_scouting);
    app.add_observer(enter_guest)
        .add_observer(tune_in)
        .add_observer(kick_off)
        .add_observer(record_result)
        .add_observer(follow_other_match);
    app.add_observer(|_: On<Go>, mut channel: ResMut<Channel>| channel.scouting = None);
    app.add_systems(Update, show_scouted.run_if(in_state(Overlay::None)).in_set(DUEL).in_set(Frame::Receive));
}

/// Goes back to the knockout's match if that is still being played, and otherwise on to its next.
#[derive(Event)]
pub struct TuneIn;

/// Begins a new knockout with one more AI, which plays in its first match.
#[derive(Event)]
pub struct EnterKnockout(pub AnyAi);

/// Ends the introduction of the match on show, with the side that the viewer has picked.
#[derive(Event)]
pub struct KickOff(pub Option<Side>);

/// On a match of the knockout.
#[derive(Component)]
pub struct KnockoutMatch {
    /// The tournament as it stood before this match.
    pub knockout: Knockout,
    pub favourite: Option<Side>,
}

#[derive(Resource)]
pub struct Channel {
    knockout: Knockout,
    /// The search for the next match, which is shown as soon as it is found.
    scouting: Option<Task<Scouted>>,
}

impl FromWorld for Channel {
    fn from_world(world: &mut World) -> Self {
        Self { knockout: Knockout::new(world.resource::<Seed>().0), scouting: None }
    }
}

pub fn is_scouting(channel: Res<Channel>) -> bool {
    channel.scouting.is_some()
}

fn tune_in(
    _: On<TuneIn>,
    mut commands: Commands,
    mut channel: ResMut<Channel>,
    mut clock: ResMut<Clock>,
    matches: Query<MatchDataReadOnly, With<KnockoutMatch>>,
) {
    if matches.iter().any(|game| game.timeline().verdict().is_none()) {
        clock.set_paused(DUEL, false);
        commands.trigger(Go(DUEL));
    } else if channel.scouting.is_none() {
        channel.scouting = Some(Task::spawn(scout(channel.knockout.clone())));
    }
}

/// A match of the old knockout leaves it, so that its result cannot bring that back.
fn enter_guest(
    guest: On<EnterKnockout>,
    mut commands: Commands,
    mut channel: ResMut<Channel>,
    old: Query<Entity, With<KnockoutMatch>>,
) {
    old.iter().for_each(|old| _ = commands.entity(old).remove::<(KnockoutMatch, KnownLulls, Introduction)>());
    channel.knockout = channel.knockout.next_with(guest.0.clone());
    channel.scouting = Some(Task::spawn(scout(channel.knockout.clone())));
}

fn show_scouted(mut commands: Commands, mut channel: ResMut<Channel>, mut status: ResMut<SceneStatus>) {
    // In a browser each check is one turn of work. The user is waiting, so this takes all that a frame allows.
    const TURNS: usize = 8;
    status.is_on_its_way = channel.scouting.is_some();
    let found = channel.scouting.as_mut().and_then(|task| (0..TURNS).find_map(|_| task.check()));
    let Some(Scouted { seed, lulls }) = found else { return };
    channel.scouting = None;
    let knockout = channel.knockout.clone();
    let game = MatchBundle::new(MatchSetup::between(knockout.players(), knockout.arena(), seed));
    commands.spawn((MainMatch, game, KnockoutMatch { knockout, favourite: None }, KnownLulls(lulls), Introduction));
}

fn kick_off(wanted: On<KickOff>, mut commands: Commands, game: Shown<(Entity, &mut KnockoutMatch, &Introduction)>) {
    let (entity, mut game, _) = game.into_inner();
    debug!("kicking off");
    game.favourite = wanted.0;
    commands.entity(entity).remove::<Introduction>();
    commands.trigger(ClockCommand::Run);
}

fn record_result(
    happened: On<Happened>,
    matches: Query<&KnockoutMatch>,
    mut channel: ResMut<Channel>,
    mut picks: ResMut<Picks>,
) {
    if let Happened { event: MatchEvent::Decided(Verdict::Won(winner)), is_new: true, entity } = *happened
        && let Ok(KnockoutMatch { knockout, favourite }) = matches.get(entity)
    {
        channel.knockout = knockout.after(winner);
        favourite.iter().for_each(|&favourite| picks.add(favourite == winner));
    }
}

/// A match that the user has begun replaces the one being looked for. One that they take over leaves the knockout.
fn follow_other_match(
    began: On<MatchBegan>,
    mut commands: Commands,
    mut channel: ResMut<Channel>,
    setups: Query<&MatchSetup, With<MainMatch>>,
) {
    let Ok(setup) = setups.get(began.0) else { return };
    channel.scouting = None;
    if setup.has_local_person() {
        commands.entity(began.0).remove::<(KnockoutMatch, KnownLulls, Introduction)>();
    }
}
