//! Identify: says what the board or the selection is, or becomes.

use bevy::prelude::*;

use super::{LIFE, sandbox::Sandbox};
use crate::{
    game::{
        platform::{
            jobs::{Job, Slice, Work},
            notice::{Notice, Report},
        },
        shell::{
            action::{Action, Shortcut},
            editing::hand::Hand,
        },
    },
    life::{Board, Identifier, Identity, Surface, Universe},
};

pub fn plugin(app: &mut App) {
    app.add_observer(start.run_if(in_state(LIFE)).run_if(not(any_with_component::<Identifying>)));
}

/// In words stepped: a second or two.
const BUDGET: u64 = 1_000_000_000;

pub static IDENTIFY: Action = Action::new("Identify", &[Shortcut::Character("I")], |world| world.trigger(Identify));

#[derive(Event)]
struct Identify;

/// On the job.
#[derive(Component)]
pub struct Identifying;

struct Search {
    identifier: Identifier,
    found: Option<Identity>,
}

impl Work for Search {
    type Output = Option<Identity>;

    fn advance(&mut self) -> Slice {
        self.found = self.identifier.advance();
        if self.found.is_some() { Slice::Last } else { Slice::More(self.identifier.progress()) }
    }

    fn finish(self) -> Self::Output {
        self.found
    }
}

fn start(_: On<Identify>, mut commands: Commands, sandbox: Res<Sandbox>, hand: Res<Hand>) {
    let whole = sandbox.universe();
    let (subject, universe) = match hand.selection() {
        None => ("The board", whole.clone()),
        Some(area) => {
            let Some(board) =
                commands.report(whole.board.shape_in(area).and_then(|shape| Board::with_shape(Surface::Plane, &shape)))
            else {
                return;
            };
            ("The selection, on its own", Universe::new(board, whole.rule))
        }
    };
    let search = Search { identifier: Identifier::new(universe, BUDGET), found: None };
    let job = Job::start("Identifying", search, move |identity, commands| {
        if let Some(identity) = identity {
            commands.trigger(Notice::news(format!("{subject}: {identity}.")));
        }
    });
    commands.spawn((Identifying, job));
}
