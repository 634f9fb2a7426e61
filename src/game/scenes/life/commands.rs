//! Carries out whatever replaces the Life board.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    LIFE,
    form::BoardForm,
    rules::{FindRule, RuleArrived},
    sandbox::Sandbox,
    saved::SavedBoard,
    start::BoardCommand,
};
use crate::{
    files::Document,
    game::shell::{
        gallery::Chosen,
        inbox::Inbox,
        prelude::*,
        view::{Lattice, ViewCommand},
    },
    life::{Automaton, PlaneFull, Surface},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (open_documents, end_run_when_stopped).chain().in_set(LIFE).in_set(Frame::Receive));
    app.add_observer(change_board.run_if(in_state(LIFE))).add_observer(reset.run_if(in_state(LIFE)));
    app.add_observer(undo.run_if(in_state(LIFE))).add_observer(redo.run_if(in_state(LIFE)));
    app.add_systems(Update, lay_out_cells.in_set(LIFE).after(Frame::Derive).before(Frame::Camera));
    app.add_observer(fit.run_if(in_state(LIFE)));
}

/// Replaces the board, and brings the tools, the clock and the view into line with the new one.
#[derive(SystemParam)]
pub struct BoardController<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub sandbox: ResMut<'w, Sandbox>,
    hand: ResMut<'w, Hand>,
    pub clock: ResMut<'w, Clock>,
    pub view: ResMut<'w, View>,
}

impl BoardController<'_, '_> {
    pub fn open(&mut self, board: SavedBoard) {
        debug!("opened a pattern of {} cells", board.universe.board.population());
        self.hand.let_go();
        self.sandbox.open(board);
        self.stop();
        self.fit();
    }

    fn stop(&mut self) {
        self.clock.set_paused(LIFE, true);
    }

    fn fit(&mut self) {
        self.view.frame_part(LIFE, self.sandbox.board().surface().extent(), self.sandbox.area_to_fit());
    }

    fn rebuild(&mut self, change: impl FnOnce(&mut Sandbox) -> Result<Option<String>, PlaneFull>) {
        if let Some(notice) = self.commands.report(change(&mut self.sandbox)).flatten() {
            self.commands.trigger(Notice::news(notice));
        }
        self.fit();
    }

    /// The view stays where it is, unless the board's shape changes.
    fn set_rule(&mut self, rule: Automaton, surface: Surface) {
        let before = self.sandbox.universe().spec();
        let surface = if surface == Surface::Plane { before.surface } else { surface };
        if (rule.is_hexagonal(), surface) != (before.rule.is_hexagonal(), before.surface) {
            self.rebuild(|sandbox| sandbox.set_rule(rule, surface));
        } else if let Some(notice) = self.commands.report(self.sandbox.set_rule(rule, surface)).flatten() {
            self.commands.trigger(Notice::news(notice));
        }
    }

    /// The view stays where it is if only a stroke is undone or redone, and is fitted again after anything larger.
    fn undo_or_redo(&mut self, change: fn(&mut Sandbox)) {
        let (surface, start) = (self.sandbox.board().surface(), self.sandbox.kind().start().cloned());
        change(&mut self.sandbox);
        self.stop();
        let is_stroke = start.as_ref().zip(self.sandbox.kind().start()).is_none_or(|(before, now)| before == now);
        let is_in_sight = || self.sandbox.board().bounds().is_none_or(|bounds| bounds.overlaps(self.view.visible()));
        if surface != self.sandbox.board().surface() || !is_stroke || !is_in_sight() {
            self.fit();
        }
    }
}

fn open_documents(mut inbox: ResMut<Inbox>, mut controller: BoardController) {
    for document in inbox.take(LIFE) {
        match document {
            Document::Pattern { universe, notes, warnings } => {
                controller.open(SavedBoard::opened(universe, notes));
                warnings.into_iter().for_each(|warning| controller.commands.trigger(Notice::problem(warning)));
            }
            Document::Unlinked(pattern, file) => controller.commands.trigger(FindRule(Some((pattern, file)))),
            Document::Rule(rule) => controller.commands.trigger(RuleArrived(rule)),
            Document::Search(findings) => {
                controller.commands.trigger(Chosen { value: Some(*findings), place: default() });
            }
            _ => {}
        }
    }
}

fn lay_out_cells(mut view: ResMut<View>, sandbox: Res<Sandbox>) {
    view.set_lattice(LIFE, if sandbox.universe().rule.is_hexagonal() { Lattice::Hexagons } else { Lattice::Squares });
}

pub fn end_run_when_stopped(mut sandbox: ResMut<Sandbox>, clock: Res<Clock>) {
    if clock.is_paused() {
        sandbox.end_run();
    }
}

fn change_board(command: On<BoardCommand>, mut controller: BoardController) {
    match command.clone() {
        BoardCommand::Choose(start) => {
            controller.hand.let_go();
            controller.rebuild(|sandbox| sandbox.choose(start));
        }
        BoardCommand::Reshape(surface) => controller.rebuild(|sandbox| sandbox.reshape(surface)),
        BoardCommand::SetRule(rule, surface) => controller.set_rule(rule, surface),
    }
}

fn undo(_: On<Undo>, mut controller: BoardController) {
    if controller.sandbox.can_undo() {
        controller.undo_or_redo(Sandbox::undo);
    }
}

fn redo(_: On<Redo>, mut controller: BoardController) {
    if controller.sandbox.can_redo() {
        controller.undo_or_redo(Sandbox::redo);
    }
}

fn reset(_: On<Reset>, mut controller: BoardController, form: Res<BoardForm>) {
    if !form.is_valid(controller.sandbox.board().surface()) {
        return controller.commands.trigger(Notice::problem("Correct the size or the rule first. The board is kept"));
    }
    controller.stop();
    controller.rebuild(Sandbox::reset);
}

fn fit(command: On<ViewCommand>, mut controller: BoardController) {
    if matches!(*command, ViewCommand::Fit) {
        controller.fit();
    }
}
