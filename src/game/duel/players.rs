//! The two player entities, and the fixed step in which they move.

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::{
    bout::{Bout, BoutBegan, Decided, DuelOnShow, Occasion, Phase, Player},
    orders::Orders,
};
use crate::{
    duel::{Decision, Duel, Move, PerSide, Side, Strategy},
    game::{
        clock::{Clock, Stepping},
        scene::Scene,
        settings::Settings,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(seat_players);
    app.add_systems(FixedUpdate, play_generations.run_if(in_state(DuelOnShow)).in_set(Stepping));
}

#[derive(Component, Clone, Copy, Deref)]
pub struct Seat(pub Side);

/// Where a player's moves come from. All kinds answer with the same [`Move`], for the same referee.
#[derive(Component)]
pub enum Controller {
    Ai(Mind),
    Person(Orders),
    Trainer(Orders),
}

pub struct Mind {
    strategy: Strategy,
    thinking: Option<Task<Decision>>,
    /// The latest decision that needed a search, and its generation.
    searched: Option<(u32, Decision)>,
    /// The latest such decision that weighed shots.
    last_shot: Option<(u32, Decision)>,
}

/// The controller is still thinking. That holds the generation, and not the frame.
struct Pending;

impl Controller {
    pub fn orders(&self) -> Option<&Orders> {
        match self {
            Controller::Person(orders) => Some(orders),
            Controller::Ai(_) | Controller::Trainer(_) => None,
        }
    }

    pub fn last_weighed_shot(&self) -> Option<&(u32, Decision)> {
        match self {
            Controller::Ai(mind) => mind.last_shot.as_ref(),
            Controller::Person(_) | Controller::Trainer(_) => None,
        }
    }

    fn answer(&mut self, duel: &Duel, side: Side, blocks_on_contact: bool) -> Result<Option<Move>, Pending> {
        match self {
            Controller::Ai(mind) => mind.answer(duel, side),
            Controller::Person(orders) | Controller::Trainer(orders) => {
                Ok(orders.next_move(duel, side, blocks_on_contact))
            }
        }
    }
}

impl Mind {
    fn answer(&mut self, duel: &Duel, side: Side) -> Result<Option<Move>, Pending> {
        let (strategy, position, mut rng) = (self.strategy, duel.position(), duel.player_stream(side));
        if !strategy.will_search(position, side) {
            return Ok(strategy.decide(position, side, &mut rng).action);
        }
        if let Some((_, decision)) =
            self.searched.as_ref().filter(|(generation, _)| *generation == position.generation())
        {
            return Ok(decision.action);
        }
        let task = self.thinking.get_or_insert_with(|| {
            let position = position.clone();
            AsyncComputeTaskPool::get().spawn(async move { strategy.decide(&position, side, &mut rng) })
        });
        let decision = check_ready(task).ok_or(Pending)?;
        self.thinking = None;
        if !decision.weighed.is_empty() {
            self.last_shot = Some((position.generation(), decision.clone()));
        }
        Ok(self.searched.insert((position.generation(), decision)).1.action)
    }
}

fn seat_players(
    _: On<BoutBegan>,
    mut commands: Commands,
    seated: Query<Entity, With<Seat>>,
    bout: Res<Bout>,
    scene: Res<State<Scene>>,
) {
    seated.iter().for_each(|player| commands.entity(player).despawn());
    for side in Side::BOTH {
        let controller = match bout.lineup().players[side] {
            Player::Ai(strategy) => Controller::Ai(Mind { strategy, thinking: None, searched: None, last_shot: None }),
            Player::Person => Controller::Person(default()),
            Player::Trainer => Controller::Trainer(default()),
        };
        commands.spawn((Name::new(bout.name(side)), Seat(side), controller, DespawnOnExit(*scene.get())));
    }
}

fn play_generations(
    mut bout: ResMut<Bout>,
    mut clock: ResMut<Clock>,
    mut players: Query<(&Seat, &mut Controller)>,
    mut decided: MessageWriter<Decided>,
    settings: Res<Settings>,
) -> Result {
    let is_lesson = bout.occasion() == Occasion::Lesson;
    loop {
        clock.set_slow_motion(bout.slow_motion());
        if clock.due(1) == 0 {
            return Ok(());
        }
        match bout.phase() {
            Phase::Past | Phase::Aftermath => bout.retrace(),
            Phase::Unfinished | Phase::Over => {
                clock.stepped(u64::MAX);
                return Ok(());
            }
            Phase::Live => {
                let Ok(moves) = ask(&mut players, bout.shown(), bout.reflexes(&settings)) else {
                    return Ok(());
                };
                bout.play(moves).map_err(|(side, refusal)| format!("{side} moved illegally: {refusal}"))?;
                for (seat, mut controller) in &mut players {
                    if let Controller::Person(orders) | Controller::Trainer(orders) = &mut *controller {
                        let must_wait = orders.follow_up(bout.shown().position(), seat.0, moves[seat.0]);
                        if must_wait && settings.pause_when_ready && !is_lesson {
                            orders.hold_the_match(&mut clock);
                        }
                    }
                }
                if let Some(verdict) = bout.timeline().verdict() {
                    debug!("{:?} decided at generation {}: {verdict:?}", bout.occasion(), bout.generation());
                    decided.write(Decided);
                }
            }
        }
        clock.stepped(1);
    }
}

/// Asks both sides even if one is pending, so that they think at the same time.
fn ask(
    players: &mut Query<(&Seat, &mut Controller)>,
    duel: &Duel,
    reflexes: PerSide<bool>,
) -> Result<PerSide<Option<Move>>, Pending> {
    let mut answers = PerSide::from_fn(|_| Err(Pending));
    for (seat, mut controller) in players {
        answers[seat.0] = controller.answer(duel, seat.0, reflexes[seat.0]);
    }
    Ok(PerSide { left: answers.left?, right: answers.right? })
}
