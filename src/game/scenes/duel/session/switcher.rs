//! Puts a match on the screen, and keeps it while another scene is there.

use bevy::{diagnostic::FrameCount, ecs::system::SystemParam, prelude::*};

use super::{
    archive::{keep_opened, left_on_show},
    current::{Match, MatchBegan},
    seeds::Seeds,
    setup::{MatchSetup, WATCHING_SPEED},
};
use crate::{
    duel::{Arena, BOARD},
    files::Document,
    game::{
        platform::{notice::Notice, storage::Key, store::Store},
        scenes::duel::DUEL,
        schedule::Frame,
        shell::{
            clock::Clock,
            inbox::Inbox,
            scene::{Go, MAIN_MENU, Scene},
            seed::Seed,
            view::View,
        },
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Parked>();
    app.add_systems(OnEnter(MAIN_MENU), begin_demo);
    app.add_systems(OnEnter(DUEL), (open_replays, bring_back).chain()).add_systems(OnExit(DUEL), park);
    app.add_systems(Update, open_replays.in_set(DUEL).run_if(in_state(DUEL)).in_set(Frame::Receive));
}

/// The duel scene's match, while another scene is on show.
#[derive(Resource, Default)]
pub struct Parked(Option<Match>);

impl Parked {
    /// Whether it is the match that is kept in this file.
    pub fn holds(&self, file: &Key) -> bool {
        self.0.as_ref().is_some_and(|game| game.place.key() == Some(file))
    }
}

/// The one way to change the match, from any scene.
#[derive(SystemParam)]
pub struct Switcher<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub seeds: ResMut<'w, Seeds>,
    pub clock: ResMut<'w, Clock>,
    parked: ResMut<'w, Parked>,
    view: ResMut<'w, View>,
    scene: Res<'w, State<Scene>>,
}

impl Switcher<'_, '_> {
    pub fn start(&mut self, setup: MatchSetup) {
        self.begin(Match::new(setup));
    }

    pub fn begin(&mut self, game: Match) {
        self.seeds.spend(game.setup().seed);
        self.run(game.setup());
        self.view.frame(DUEL, BOARD);
        if **self.scene == DUEL {
            show(&mut self.commands, game);
        } else {
            self.parked.0 = Some(game);
        }
        self.commands.trigger(Go(DUEL));
    }

    /// For a match that was kept. It waits for the user, unless it is a replay.
    pub fn resume(&mut self, game: Match) {
        let waits = !game.setup().is_replay();
        self.begin(game);
        if waits {
            self.clock.set_paused(DUEL, true);
            self.commands.trigger(Notice::news("Paused where you left it. Space runs it."));
        }
    }

    /// The speed that the user chose stays, until watching turns to playing or back.
    pub fn run(&mut self, setup: &MatchSetup) {
        self.clock.suggest_speed(DUEL, setup.speed());
        if setup.has_person() {
            // Or hurrying through the end of one match would lose the next before it was seen.
            self.clock.limit_speed(DUEL, WATCHING_SPEED);
        }
        self.clock.set_paused(DUEL, false);
    }
}

pub fn show(commands: &mut Commands, game: Match) {
    let MatchSetup { seats, seed, .. } = game.setup();
    debug!(
        "began {} against {} with seed {seed} at generation {}",
        seats.left.name(),
        seats.right.name(),
        game.generation()
    );
    commands.insert_resource(game);
    commands.trigger(MatchBegan);
}

/// A match that nobody is meant to remember.
pub fn demo(seed: u64) -> Match {
    Match::new(MatchSetup { counts: false, is_kept: false, ..MatchSetup::watching(Arena::standard(), seed) })
}

fn begin_demo(mut commands: Commands, mut view: ResMut<View>, seed: Res<Seed>) {
    view.frame(MAIN_MENU, BOARD);
    show(&mut commands, demo(!seed.0));
}

fn open_replays(mut switcher: Switcher, mut inbox: ResMut<Inbox>, store: Res<Store>) {
    for document in inbox.take(DUEL) {
        let game = match document {
            Document::Replay(replay) => {
                keep_opened(&replay, &store);
                Match::replaying(*replay)
            }
            Document::Match(replay) => Match::going_on_from(*replay),
            _ => continue,
        };
        let waits = game.setup().has_person();
        // Or it would be brought back over this one.
        switcher.parked.0 = None;
        switcher.begin(game);
        if waits {
            switcher.clock.set_paused(DUEL, true);
            switcher.commands.trigger(Notice::news("The match is paused for you. Run goes on with it."));
        }
    }
}

/// With nothing to bring back, and nothing just opened, two AIs begin. So they do if the game starts in this scene.
fn bring_back(mut switcher: Switcher, begun: Option<Res<Match>>, store: Res<Store>, frames: Res<FrameCount>) {
    let kept = || left_on_show(&store).filter(|_| frames.0 > 0)?.reader(&store)().ok();
    match switcher.parked.0.take() {
        Some(game) => show(&mut switcher.commands, game),
        None if begun.is_some_and(|game| game.setup().is_replay() || game.setup().is_kept) => {}
        None if let Some(game) = kept() => switcher.resume(game),
        None => switcher.start(MatchSetup::watching(Arena::standard(), switcher.seeds.next())),
    }
}

fn park(world: &mut World) {
    world.resource_mut::<Parked>().0 = world.remove_resource::<Match>();
}
