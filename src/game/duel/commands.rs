//! Starts, parks and rewinds matches.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    bout::{Bout, BoutBegan, Decided, Lineup, Occasion, Phase, Player},
    scores::Record,
};
use crate::{
    duel::{BOARD, Side, Strategy},
    files::Document,
    game::{
        Frame, Seed,
        action::Action,
        clock::Clock,
        scene::{Navigator, Open, Scene},
        view::View,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<DuelCommand>().add_message::<Decided>().init_resource::<Wings>();
    app.add_systems(OnEnter(Scene::Title), begin_demo);
    app.add_systems(OnEnter(Scene::Duel), bring_on).add_systems(OnExit(Scene::Duel), park);
    app.add_systems(
        Update,
        (start_matches, obey.run_if(in_state(Scene::Duel)), repeat_demo.run_if(in_state(Scene::Title)))
            .chain()
            .in_set(Frame::Commands),
    );
}

/// In generations a second.
const WATCHING_SPEED: f64 = 30.0;
const PLAYING_SPEED: f64 = 15.0;

#[derive(Message, Clone, Copy, Debug)]
pub enum DuelCommand {
    Start(Lineup),
    Seek(u32),
    TakeOver(Side),
    Explain,
    OpenInLife,
}

/// What is off stage.
#[derive(Resource)]
pub struct Wings {
    /// The duel scene's match, while another scene is on show.
    parked: Option<Bout>,
    /// The first seed that no match has used.
    next_seed: u64,
    /// The speed is set afresh only when watching turns to playing, or back.
    was_playing: Option<bool>,
}

impl FromWorld for Wings {
    fn from_world(world: &mut World) -> Self {
        Self { parked: None, next_seed: world.resource::<Seed>().0, was_playing: None }
    }
}

impl Wings {
    pub fn next_seed(&self) -> u64 {
        self.next_seed
    }
}

/// Puts a match on the duel scene.
#[derive(SystemParam)]
struct Stagehand<'w, 's> {
    commands: Commands<'w, 's>,
    wings: ResMut<'w, Wings>,
    clock: ResMut<'w, Clock>,
    view: ResMut<'w, View>,
    scene: Res<'w, State<Scene>>,
    navigator: Navigator<'w>,
}

impl Stagehand<'_, '_> {
    fn begin(&mut self, bout: Bout) {
        self.wings.next_seed = bout.lineup().seed.wrapping_add(1);
        self.set_pace(&bout);
        self.view.frame(Scene::Duel, BOARD);
        if *self.scene.get() == Scene::Duel {
            show(&mut self.commands, bout);
        } else {
            self.wings.parked = Some(bout);
        }
    }

    fn set_pace(&mut self, bout: &Bout) {
        let is_playing = bout.lineup().has_person() && !matches!(bout.occasion(), Occasion::Replay | Occasion::Lesson);
        if self.wings.was_playing.replace(is_playing) != Some(is_playing) || bout.occasion() == Occasion::Lesson {
            self.clock.set_speed(Scene::Duel, if is_playing { PLAYING_SPEED } else { WATCHING_SPEED });
        }
        self.clock.set_paused(Scene::Duel, false);
    }

    fn start(&mut self, lineup: Lineup) {
        let occasion = if lineup.players.right == Player::Trainer { Occasion::Lesson } else { Occasion::Match };
        self.begin(Bout::new(lineup, occasion));
        self.navigator.go(Scene::Duel);
    }
}

fn show(commands: &mut Commands, bout: Bout) {
    debug!("began {:?} with seed {}", bout.occasion(), bout.lineup().seed);
    commands.insert_resource(bout);
    commands.trigger(BoutBegan);
}

fn begin_demo(mut commands: Commands, mut clock: ResMut<Clock>, mut view: ResMut<View>, seed: Res<Seed>) {
    clock.set_speed(Scene::Title, WATCHING_SPEED);
    view.frame(Scene::Title, BOARD);
    show(&mut commands, Bout::new(Lineup::watching(!seed.0), Occasion::Demo));
}

fn repeat_demo(mut commands: Commands, bout: Res<Bout>) {
    if bout.phase() == Phase::Over {
        show(&mut commands, Bout::new(bout.lineup().next(), Occasion::Demo));
    }
}

fn bring_on(mut stagehand: Stagehand) {
    match stagehand.wings.parked.take() {
        Some(bout) => show(&mut stagehand.commands, bout),
        None => stagehand.begin(Bout::new(Lineup::watching(stagehand.wings.next_seed), Occasion::Match)),
    }
}

fn park(world: &mut World) {
    let bout = world.remove_resource::<Bout>();
    world.resource_mut::<Wings>().parked = bout;
}

/// These work from any scene.
fn start_matches(
    mut actions: MessageReader<Action>,
    mut duel_commands: MessageReader<DuelCommand>,
    mut opened: MessageReader<Open>,
    mut stagehand: Stagehand,
    record: Res<Record>,
) {
    for action in actions.read() {
        let seed = stagehand.wings.next_seed;
        match action {
            Action::Watch => stagehand.start(Lineup::watching(seed)),
            Action::Play if record.has_had_lesson() => {
                stagehand.start(Lineup::against(Player::Ai(Strategy::default()), seed))
            }
            Action::Play | Action::Lesson => stagehand.start(Lineup::against(Player::Trainer, seed)),
            _ => {}
        }
    }
    for command in duel_commands.read() {
        if let DuelCommand::Start(lineup) = *command {
            stagehand.start(lineup);
        }
    }
    for Open(document) in opened.read() {
        if let Document::Replay(replay) = document {
            stagehand.begin(Bout::replaying((**replay).clone()));
        }
    }
}

fn obey(
    mut actions: MessageReader<Action>,
    mut duel_commands: MessageReader<DuelCommand>,
    mut bout: ResMut<Bout>,
    mut stagehand: Stagehand,
) {
    for action in actions.read() {
        let generation = bout.generation().min(bout.timeline().length());
        match action {
            Action::Reset if bout.occasion() == Occasion::Replay => bout.seek(0),
            Action::Reset => stagehand.start(bout.lineup()),
            Action::StepBack => bout.seek(generation.saturating_sub(1)),
            Action::Cancel => bout.stop_explaining(),
            _ => {}
        }
    }
    for command in duel_commands.read() {
        debug!("{command:?} at generation {}", bout.generation());
        match *command {
            DuelCommand::Start(_) => {}
            DuelCommand::Seek(generation) => bout.seek(generation),
            DuelCommand::TakeOver(side) => {
                bout.take_over(side);
                stagehand.set_pace(&bout);
                stagehand.commands.trigger(BoutBegan);
            }
            DuelCommand::Explain => {
                bout.explain();
                stagehand.clock.set_paused(Scene::Duel, false);
            }
            DuelCommand::OpenInLife => {
                let duel = bout.shown();
                let (universe, notes) = (duel.position().to_universe(), duel.notes());
                stagehand.commands.write_message(Open(Document::Pattern { universe, notes, left_out: 0 }));
            }
        }
    }
}
