//! The two player entities, and the fixed step in which they move.

use std::task::Poll;

use bevy::prelude::*;

use super::{
    bots::{SeatedBot, StartedBots},
    current::{Advanced, Happened, Match, MatchBegan, Phase},
    forecasts::Forecasts,
    hand::{Grip, PlayerHand},
    hold::Holder,
    orders::Orders,
    setup::Seat,
};
use crate::{
    duel::{Decision, MatchEvent, Move, PerSide, Player, PlayerTurn, Side, Strategy},
    game::{
        platform::{IS_BROWSER, system::threads::Task},
        scenes::duel::DUEL,
        shell::{
            clock::{Clock, Stepping},
            scene::Scene,
            settings::Settings,
        },
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<StartedBots>().add_observer(seat_players);
    app.add_systems(FixedUpdate, play_generations.in_set(DUEL).in_set(Stepping));
}

/// A player entity has this, and [`Orders`], an [`Ai`] or a [`SeatedBot`] unless the match is a replay.
#[derive(Component, Clone, Copy, Deref)]
pub struct Plays(pub Side);

/// Its orders come from the pointer and the keys, through its [`PlayerHand`].
#[derive(Component)]
#[require(Orders, Forecasts)]
pub struct Person;

/// An AI that searches off the frame. That holds the generation, and not the window.
#[derive(Component)]
pub struct Ai {
    strategy: Strategy,
    thinking: Option<Task<Decision>>,
    /// The latest answer that needed a search, and its generation.
    searched: Option<(u32, Option<Move>)>,
    /// The latest decision that weighed shots, and its generation.
    pub last_weighed: Option<(u32, Decision)>,
}

impl Player for Ai {
    fn answer(&mut self, turn: PlayerTurn) -> Poll<Option<Move>> {
        let (strategy, generation) = (self.strategy, turn.position.generation());
        if !strategy.will_search(turn.position, turn.side) {
            return self.strategy.answer(turn);
        } else if let Some((_, action)) = self.searched.filter(|&(searched, _)| searched == generation) {
            return Poll::Ready(action);
        }
        let task = self.thinking.get_or_insert_with(|| {
            let (position, side, mut chance) = (turn.position.clone(), turn.side, turn.chance);
            Task::spawn(async move { strategy.search(&position, side, &mut chance).await })
        });
        let Some(decision) = task.check() else { return Poll::Pending };
        let action = decision.action;
        (self.thinking, self.searched) = (None, Some((generation, action)));
        if !decision.weighed.is_empty() {
            self.last_weighed = Some((generation, decision));
        }
        Poll::Ready(action)
    }
}

fn seat_players(
    _: On<MatchBegan>,
    mut commands: Commands,
    seated: Query<Entity, With<Plays>>,
    game: Res<Match>,
    scene: Res<State<Scene>>,
    settings: Res<Settings>,
    started: Res<StartedBots>,
) {
    let grip = if game.aids(&settings).keeps_ship { Grip::Ship } else { Grip::Empty };
    seated.iter().for_each(|player| commands.entity(player).despawn());
    for side in Side::BOTH {
        let mut player = commands.spawn((Name::new(game.name(side)), Plays(side), DespawnOnExit(**scene)));
        match game.setup().seats[side] {
            Seat::Ai(strategy) => player.insert(Ai { strategy, thinking: None, searched: None, last_weighed: None }),
            Seat::Person | Seat::Pupil => player.insert((Person, PlayerHand::new(grip))),
            Seat::Bot(ref command) if !IS_BROWSER => player.insert(SeatedBot::new(command.clone(), &started)),
            Seat::Trainer => player.insert(Orders::default()),
            Seat::Bot(_) | Seat::Recorded(_) => continue,
        };
    }
}

type Players<'w, 's> =
    Query<'w, 's, (&'static Plays, AnyOf<(&'static mut Orders, &'static mut Ai, &'static mut SeatedBot)>)>;

fn play_generations(
    mut commands: Commands,
    mut game: ResMut<Match>,
    mut clock: ResMut<Clock>,
    mut players: Players,
    mut holder: Holder,
    settings: Res<Settings>,
) {
    let first = game.generation();
    loop {
        holder.settle(&game, &mut clock);
        clock.set_slow_motion(game.slow_motion());
        if clock.due(1) == 0 {
            break;
        }
        let phase = game.phase();
        let events = match phase {
            Phase::Past | Phase::Aftermath => Poll::Ready(game.retrace()),
            Phase::Live => play_live(&mut game, &mut players, &settings),
            Phase::CutShort | Phase::Over => break clock.stepped(u64::MAX),
        };
        let Poll::Ready(events) = events else { break };
        clock.stepped(1);
        events.into_iter().for_each(|event| commands.trigger(Happened { event, is_new: phase == Phase::Live }));
    }
    if game.generation() != first {
        commands.trigger(Advanced);
    }
}

fn play_live(game: &mut Match, players: &mut Players, settings: &Settings) -> Poll<Vec<MatchEvent>> {
    let reflexes = game.aids(settings).reflexes;
    let mut seated = PerSide::<Option<&mut dyn Player>>::default();
    for (&Plays(side), (orders, ai, bot)) in players {
        seated[side] = match orders.map(Mut::into_inner) {
            Some(orders) => {
                orders.blocks_on_contact = reflexes[side];
                Some(orders)
            }
            None if let Some(ai) = ai => Some(ai.into_inner()),
            None => bot.map(|bot| bot.into_inner() as &mut dyn Player),
        };
    }
    let (Some(left), Some(right)) = (seated.left, seated.right) else { return Poll::Pending };
    game.play(PerSide { left, right })
}
