//! Notes what a user makes or earns, and checks that all of it can still be reached.

use std::collections::HashMap;

use bevy::prelude::*;
use strum::VariantArray;

use super::Game;
use crate::{
    duel::{Played, Strategy},
    game::{
        platform::shelf::Shelf,
        scenes::{
            duel::{
                DUEL,
                commands::MatchCommand,
                matches::{MatchBundle, PlayerKind},
                progress::Record,
                storage::archive::{PLAYING, kept_matches},
            },
            life::{sandbox::Sandbox, saved::SavedBoard},
            puzzles::{progress::Progress, state::LevelEditor},
        },
        shell::{
            editing::drafts::DraftId,
            editing::losses::largest_correction,
            gallery::{GalleryItem, Request},
            prelude::*,
        },
    },
    life::Shape,
    puzzle::{campaign::CAMPAIGN, level::Level},
};

#[derive(Default)]
pub struct UserWork {
    /// The drawings that must be found again, each as it was when it had last grown.
    drawings: Vec<Shape>,
    growing: Option<Shape>,
    last_seen: Option<Shape>,
    drafts: Vec<Level>,
    /// The drafts that were opened since the game last started, with whether each has been changed.
    open_drafts: HashMap<DraftId, (Level, bool)>,
    matches: Vec<KnownMatch>,
    stars: Vec<usize>,
    results: Vec<u32>,
    /// How many drawings, drafts and matches have been found again.
    pub found: [usize; 3],
}

struct KnownMatch {
    seed: u64,
    counts: bool,
    length: u32,
    moves: Vec<Played>,
}

/// What the user has asked to delete or replace since the last frame.
#[derive(Resource, Default)]
struct GivenUp {
    drawing: bool,
    draft: bool,
    game: bool,
}

impl UserWork {
    /// Checks that all that was noted is still stored, and watches for deletions. Call it after each start.
    pub fn attach(&mut self, game: &mut Game) {
        game.app.init_resource::<GivenUp>();
        game.app.add_observer(|it: On<Request<SavedBoard>>, mut given: ResMut<GivenUp>| {
            given.drawing |= matches!(*it, Request::Delete(_));
        });
        game.app.add_observer(|it: On<Request<Level>>, mut given: ResMut<GivenUp>| {
            given.draft |= matches!(*it, Request::Delete(_));
        });
        game.app.add_observer(|it: On<MatchCommand>, mut given: ResMut<GivenUp>| {
            given.game |= matches!(*it, MatchCommand::Rematch);
        });
        self.drawings.extend(self.growing.take());
        self.drafts.extend(self.open_drafts.drain().filter_map(|(_, (level, is_changed))| is_changed.then_some(level)));
        self.check(game);
    }

    /// Notes what the user has made or earned. Call it after each frame.
    pub fn look(&mut self, game: &mut Game) {
        let given_up = std::mem::take(&mut *game.app.world_mut().resource_mut::<GivenUp>());
        self.look_at_drawing(game);
        let editor = game.get::<LevelEditor>();
        let (known, is_changed) = self.open_drafts.entry(editor.draft()).or_insert((editor.level().clone(), false));
        if known != editor.level() && *editor.level() != Level::blank() {
            (*known, *is_changed) = (editor.level().clone(), true);
        }
        if given_up.game {
            self.matches.clear();
        }
        self.look_at_match(game);
        if given_up.drawing {
            (self.drawings, self.growing) = default();
        }
        if given_up.draft {
            self.open_drafts.clear();
        }
        self.look_at_progress(game);
    }

    fn look_at_drawing(&mut self, game: &Game) {
        let sandbox = game.app.world().get_resource::<Sandbox>().filter(|sandbox| sandbox.shows_drawing());
        let now = sandbox.map(|sandbox| sandbox.universe().board.shape());
        let before = std::mem::replace(&mut self.last_seen, now.clone());
        let has_grown = before
            .as_ref()
            .zip(now.as_ref())
            .is_some_and(|(before, now)| before != now && before.without(now).is_empty());
        // A selection that moves leaves no drawing behind, and nor does one that is drawn into as it runs.
        let is_running = !game.get::<crate::game::shell::clock::Clock>().is_paused();
        if before != now && now.is_some() && (game.get::<Hand>().is_floating() || is_running) {
            self.growing = None;
            // A drawing that was noted earlier may have come back, by Reset or Undo, to be rearranged.
            let moved = before.filter(|_| game.get::<Hand>().is_floating());
            self.drawings.retain(|noted| !moved.as_ref().is_some_and(|moved| is_about_all_in(noted, moved)));
        } else if has_grown {
            let now = now.unwrap();
            self.drawings.extend(self.growing.take().filter(|old| !is_about_all_in(old, &now)));
            self.growing = Some(now);
        } else if now.is_none() {
            self.drawings.extend(self.growing.take());
        }
    }

    fn look_at_match(&mut self, game: &Game) {
        let Some(on_show) = (game.place().0 == DUEL).then(|| game.on_show()) else { return };
        let (setup, timeline) = (on_show.setup(), on_show.timeline());
        if setup.has_player(&PlayerKind::Person) && timeline.length() > 0 {
            let moves = timeline.moves().to_vec();
            let now = KnownMatch { seed: setup.seed, counts: setup.counts, length: timeline.length(), moves };
            self.matches.retain(|known| !known.leads_to(&now));
            self.matches.push(KnownMatch { counts: now.counts && timeline.verdict().is_none(), ..now });
        }
    }

    fn look_at_progress(&mut self, game: &Game) {
        let stars: Vec<_> = CAMPAIGN.iter().map(|level| game.get::<Progress>().stars(level)).collect();
        let against_each = Strategy::VARIANTS.iter().map(|&ai| game.get::<Record>().against(ai));
        let results: Vec<_> = against_each.map(|it| it.wins + it.losses + it.draws).collect();
        assert!(self.stars.iter().zip(&stars).all(|(before, now)| before <= now), "a star is lost");
        assert!(self.results.iter().zip(&results).all(|(before, now)| before <= now), "a result is lost");
        (self.stars, self.results) = (stars, results);
    }

    fn check(&mut self, game: &Game) {
        let store = game.get::<Store>();
        let is_full = |shelf: Shelf| store.list(shelf).len() >= shelf.capacity;
        self.look_at_progress(game);

        let as_drawn = |saved: SavedBoard| saved.preview().1.shape();
        let drawings: Vec<_> = on_shelf::<SavedBoard>(store).into_iter().map(as_drawn).collect();
        for drawing in self.drawings.drain(..).filter(|_| !is_full(SavedBoard::SHELF)) {
            assert!(drawings.iter().any(|kept| is_about_all_in(&drawing, kept)), "a drawing is lost: {drawing:?}");
            self.found[0] += 1;
        }
        let drafts = on_shelf::<Level>(store);
        for draft in self.drafts.drain(..).filter(|_| !is_full(Level::SHELF)) {
            assert!(drafts.contains(&draft), "a draft is lost: {draft:?}");
            self.found[1] += 1;
        }
        let known = |kept: MatchBundle| KnownMatch {
            seed: kept.setup.seed,
            counts: kept.setup.counts || kept.timeline.verdict().is_some(),
            length: kept.timeline.length(),
            moves: kept.timeline.moves().to_vec(),
        };
        let matches: Vec<_> = kept_matches(store).iter().map(|kept| known(kept.reader(store)().unwrap().0.0)).collect();
        for played in self.matches.drain(..).filter(|_| !is_full(PLAYING)) {
            assert!(matches.iter().any(|kept| played.leads_to(kept)), "the match with seed {} is lost", played.seed);
            self.found[2] += 1;
        }
    }
}

impl KnownMatch {
    fn leads_to(&self, later: &KnownMatch) -> bool {
        let is_same_past = self.length <= later.length && later.moves.starts_with(&self.moves);
        self.seed == later.seed && is_same_past && (later.counts || !self.counts)
    }
}

fn on_shelf<T: GalleryItem>(store: &Store) -> Vec<T> {
    store.list(T::SHELF).iter().map(|file| store.read(&file.key).unwrap().unwrap()).collect()
}

fn is_about_all_in(drawing: &Shape, other: &Shape) -> bool {
    u128::from(drawing.without(other).population()) <= largest_correction(drawing.population().into()).max(8)
}
