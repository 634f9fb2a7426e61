//! The search that is on show. It runs in rounds, and each round's findings are shown and kept as it ends.

use std::{sync::Arc, time::Duration};

use bevy::{platform::time::Instant, prelude::*};

use crate::{
    game::{
        platform::{
            jobs::{Slice, Work},
            shelf::{Shelf, ShelfPlace},
            storage::Folder,
        },
        scenes::life::LIFE,
        shell::{action::Shortcut::Character, prelude::*},
    },
    search::{Find, Findings, Searcher},
    text::sentence,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Search>().add_observer(carry_out);
    app.add_systems(OnExit(LIFE), |mut commands: Commands| commands.trigger(SearchCommand::Stop));
}

pub static SEARCH: Action =
    Action::new("Search a rule for objects", &[Character("Q")], |world| world.trigger(Show(Overlay::Search)));

pub const SEARCHES: Shelf = Shelf { folder: Folder::Sub("searches"), kind: "search", capacity: 100 };

/// Rounds start short, so that something shows at once, and double up to the longest.
const FIRST_ROUND: Duration = Duration::from_millis(60);
const LONGEST_ROUND: Duration = Duration::from_millis(600);
/// A round is not something to wait for, so it never shows a progress bar.
const NEVER: Duration = Duration::from_secs(86_400);

#[derive(Resource, Default)]
pub struct Search {
    listing: Option<Listing>,
    place: ShelfPlace,
    /// The job of the round under way.
    round: Option<Entity>,
    soups_a_second: Option<f64>,
}

pub struct Listing {
    pub findings: Arc<Findings>,
    pub rarest_first: Vec<Find>,
}

#[derive(Event)]
pub enum SearchCommand {
    /// Shows a search in place of the present one. The place is where it is kept, if it is.
    Show(Arc<Findings>, ShelfPlace),
    Run,
    Stop,
}

impl Search {
    pub fn listing(&self) -> Option<&Listing> {
        self.listing.as_ref()
    }

    pub fn is_running(&self) -> bool {
        self.round.is_some()
    }

    pub fn soups_a_second(&self) -> Option<f64> {
        self.soups_a_second
    }

    /// The search must not be running.
    pub fn show(&mut self, findings: Arc<Findings>, place: ShelfPlace) {
        (self.listing, self.place) = (Some(Listing::of(findings)), place);
    }

    fn start_round(&mut self, searcher: Searcher, length: Duration, commands: &mut Commands) {
        let round = Round { soups_before: searcher.findings().soups(), searcher, start: Instant::now(), length };
        let job = Job::start("Searching", round, |output, commands| commands.run_system_cached_with(end_round, output));
        self.round = Some(commands.spawn(job.quiet_for(NEVER)).id());
    }

    fn stop(&mut self, commands: &mut Commands) {
        if let Some(job) = self.round.take() {
            commands.entity(job).try_despawn();
        }
        self.soups_a_second = None;
    }
}

impl Listing {
    fn of(findings: Arc<Findings>) -> Self {
        Self { rarest_first: findings.rarest_first(), findings }
    }
}

struct Round {
    searcher: Searcher,
    soups_before: u64,
    start: Instant,
    length: Duration,
}

impl Work for Round {
    type Output = (Round, Listing);

    fn advance(&mut self) -> Slice {
        self.searcher.advance(3);
        if self.searcher.is_done() || self.start.elapsed() > self.length { Slice::Last } else { Slice::More(0.0) }
    }

    fn finish(self) -> Self::Output {
        let listing = Listing::of(Arc::new(self.searcher.findings().clone()));
        (self, listing)
    }
}

fn carry_out(command: On<SearchCommand>, mut commands: Commands, mut search: ResMut<Search>) {
    search.stop(&mut commands);
    match (&*command, &search.listing) {
        (SearchCommand::Show(findings, place), _) => search.show(findings.clone(), place.clone()),
        (SearchCommand::Run, Some(listing)) => {
            let searcher = Searcher::new(Findings::clone(&listing.findings), u64::MAX);
            search.start_round(searcher, FIRST_ROUND, &mut commands);
        }
        _ => {}
    }
}

fn end_round(
    In((round, listing)): In<(Round, Listing)>,
    mut commands: Commands,
    mut search: ResMut<Search>,
    store: Res<Store>,
    overlay: Res<State<Overlay>>,
) {
    let (findings, soups) = (listing.findings.clone(), listing.findings.soups() - round.soups_before);
    debug!("searched {} soups", findings.soups());
    store.shelve::<Findings>(SEARCHES, &mut search.place, findings.clone());
    (search.listing, search.soups_a_second) = (Some(listing), Some(soups as f64 / round.start.elapsed().as_secs_f64()));
    match findings.reason_to_stop() {
        None => search.start_round(round.searcher, LONGEST_ROUND.min(2 * round.length), &mut commands),
        Some(reason) => {
            search.stop(&mut commands);
            // The card gives the reason itself.
            if **overlay != Overlay::Search {
                commands.trigger(Notice::news(sentence(format!("the search has stopped: {reason}"))));
            }
        }
    }
}
