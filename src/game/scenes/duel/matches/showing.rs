//! Decides which match is on show: the duel scene's own, or a second one behind the main menu.

use bevy::prelude::*;

use super::{
    components::{MatchBegan, MatchBundle, MatchDataReadOnly, OnShow, Phase, Shown},
    seeds::Seeds,
    setup::{MatchSetup, WATCHING_SPEED},
};
use crate::{
    duel::{Arena, DuelState, PerSide, Strategy, play_from},
    game::{scenes::duel::DUEL, shell::prelude::*},
};

pub fn plugin(app: &mut App) {
    app.add_observer(replace_main_match).add_observer(set_speed).add_observer(log_match);
    app.add_systems(OnEnter(DUEL), show_main_match).add_systems(OnExit(DUEL), hide_main_match);
    app.add_systems(OnEnter(MAIN_MENU), begin_demo);
    app.add_systems(Update, (repeat_demo, follow_pausing).chain().in_set(DUEL).before(Frame::Receive));
}

/// The match behind the main menu opens this many generations in, with ships on their way.
const DEMO_HEAD_START: u32 = 100;

/// Marks the duel scene's match, which waits as it is while another scene is on show. Spawning one, from any scene,
/// replaces the one before and goes to the duel.
#[derive(Component)]
pub struct MainMatch;

/// Makes a new [`MainMatch`] wait for the user, with this notice.
#[derive(Component)]
pub struct StartsPaused(pub &'static str);

/// Marks the match behind the main menu.
#[derive(Component)]
struct Demo;

fn replace_main_match(
    added: On<Add, MainMatch>,
    mut commands: Commands,
    matches: Query<(Entity, &MatchSetup, Option<&StartsPaused>), With<MainMatch>>,
    mut seeds: ResMut<Seeds>,
    mut view: ResMut<View>,
    scene: Res<State<Scene>>,
) {
    let Ok((new, setup, starts_paused)) = matches.get(added.entity) else { return };
    matches.iter().filter(|&(old, ..)| old != new).for_each(|(old, ..)| commands.entity(old).despawn());
    seeds.spend(setup.seed);
    view.frame(DUEL, setup.arena.board());
    commands.entity(new).insert_if(OnShow, || **scene == DUEL).trigger(MatchBegan).remove::<StartsPaused>();
    commands.trigger(Go(DUEL));
    if let Some(StartsPaused(notice)) = starts_paused {
        commands.trigger(Notice::news(*notice));
    }
}

/// The speed that the user chose stays, until watching turns to playing or back.
fn set_speed(
    began: On<MatchBegan>,
    matches: Query<(&MatchSetup, Has<StartsPaused>), With<MainMatch>>,
    mut clock: ResMut<Clock>,
) {
    let Ok((setup, starts_paused)) = matches.get(began.0) else { return };
    clock.suggest_speed(DUEL, setup.speed());
    if setup.has_local_person() {
        // Somebody who hurried through the end of one match must not lose the next before seeing it.
        clock.limit_speed(DUEL, WATCHING_SPEED);
    }
    clock.set_paused(DUEL, starts_paused);
}

fn log_match(began: On<MatchBegan>, matches: Query<MatchDataReadOnly>) {
    let Ok(game) = matches.get(began.0) else { return };
    let (left, right) = (game.setup().players.left.name(), game.setup().players.right.name());
    debug!("began {left} against {right} with seed {} at generation {}", game.setup().seed, game.generation());
}

pub fn show_main_match(mut commands: Commands, game: Single<Entity, With<MainMatch>>) {
    commands.entity(*game).insert(OnShow);
}

fn hide_main_match(mut commands: Commands, game: Single<Entity, With<MainMatch>>) {
    commands.entity(*game).remove::<OnShow>();
}

fn follow_pausing(game: Shown, mut clock: ResMut<Clock>) {
    clock.set_can_pause(game.can_pause());
}

fn spawn_demo(commands: &mut Commands, seed: u64) {
    let (setup, mut left, mut right) = (MatchSetup::watching(seed), Strategy::Classic, Strategy::Classic);
    let opening = DuelState::new(setup.arena.clone(), seed);
    let timeline = play_from(opening, PerSide { left: &mut left, right: &mut right }, DEMO_HEAD_START);
    let game = MatchBundle::at_end_of(timeline, setup);
    commands.spawn((Name::new("Demo match"), Demo, game, OnShow, DespawnOnExit(MAIN_MENU))).trigger(MatchBegan);
}

fn begin_demo(mut commands: Commands, mut view: ResMut<View>, seed: Res<Seed>) {
    view.frame(MAIN_MENU, Arena::fleet().board());
    spawn_demo(&mut commands, !seed.0);
}

fn repeat_demo(mut commands: Commands, demo: Single<MatchDataReadOnly, With<Demo>>) {
    if demo.phase() == Phase::Over {
        commands.entity(demo.entity).despawn();
        spawn_demo(&mut commands, demo.setup().seed.wrapping_add(1));
    }
}
