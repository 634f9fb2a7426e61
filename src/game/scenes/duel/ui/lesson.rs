//! The bar that says what to do in the lesson.

use bevy::prelude::*;
use bevy_egui::egui::{Context, RichText, Ui};
use strum::VariantArray;

use super::message::message_bar;
use crate::{
    duel::{Card, Position, Side},
    game::{
        scenes::duel::{
            commands::{MatchCommand, StartMatch},
            matches::{Match, Shown},
            person::Keys,
            progress::{Lesson, ShownLesson, Stage, Step},
        },
        shell::{pointer::by_device, prelude::*},
    },
    text::counted,
};

const CAMPAIGN: &str = "Start the campaign";
const SKIP: &str = "Skip the lesson";
const NEXT: &str = "Next step";

pub fn show(mut screen: Screen, game: Shown, lesson: ShownLesson, mut was_done: Local<bool>) {
    let Some(lesson @ Lesson { step, stage }) = lesson.of(&game) else { return };
    let context = screen.context();
    let (between, text) = (if context.is_small() { ": " } else { "\n" }, instruction(&context, lesson, &game));
    let title = format!("Step {} of {}{between}{step}", step as usize + 1, Step::VARIANTS.len());
    message_bar(&mut screen, RichText::new(title).color(context.palette().accent), &text, |ui, actions| {
        let label = |long, short| if context.is_small() { short } else { long };
        // Skip keeps its place, so that a second click on Next step does not land on it.
        let mut button = match (stage, step.next()) {
            (Stage::Done, None) => ui.primary(label(CAMPAIGN, "Play"), "Play your first mission").named(CAMPAIGN),
            _ => ui.plain_button(label(SKIP, "Skip"), "Go straight to the missions").named(SKIP),
        };
        if button.clicked() {
            actions.trigger(MatchCommand::LeaveLesson);
        }
        if let (Stage::Done, Some(next)) = (stage, step.next()) {
            button = ui.primary(label(NEXT, "Next"), "Go on with the lesson").named(NEXT);
            if button.clicked() {
                actions.trigger(MatchCommand::BeginStep(next));
            }
        }
        // Enter presses the button only once a step is done. Until then it plays the card in hand.
        match (std::mem::replace(&mut *was_done, stage == Stage::Done), stage == Stage::Done) {
            (false, true) => {
                debug!("the lesson's {step} step is done");
                button.request_focus();
            }
            (true, false) => button.surrender_focus(),
            _ => {}
        }
    });
}

pub fn offer_lesson(ui: &mut Ui, actions: &mut Actions) {
    if ui.plain_button("Take the lesson", "Learn the moves in six short steps").clicked() {
        actions.trigger(StartMatch::Lesson);
    }
}

/// Whatever can change during a step is read from the match.
fn instruction(ui: &Context, Lesson { step, stage }: Lesson, game: &Match) -> String {
    let (position, enemy) = (game.position(), ui.palette().team_names[Side::Right]);
    let how = by_device(ui, &format!("its card, or {}", key_of(step.card(), game)), "tap its card").to_owned();
    let click = by_device(ui, "click", "tap");
    let (home, row) = if ui.is_upright() { ("at the bottom", "column") } else { ("on the left", "row") };
    let theirs = blocks(position, Side::Right);
    let price = step.attack().map_or(0, |shot| position.price(Side::Right, shot.ship));
    match (step, stage) {
        (Step::Fire, Stage::Act) => format!(
            "You are {home}, and {enemy}'s three cores are your targets. Pick up the light ship ({how}), which \
             slows the match. Then {click} the board to fire it along that {row}."
        ),
        (Step::Fire, Stage::Watch) => {
            format!("Watch what happens at {enemy}'s danger line. Next time, you can also drag a card on to the board.")
        }
        (Step::Fire, Stage::Done) => format!(
            "Each side has a reflex, which drops a block on whatever touches its line. One block stops a light ship. \
             {enemy} has {theirs} left, as you can see at the top."
        ),
        (Step::Meet, Stage::Act) => format!(
            "A larger ship would blow up on your reflex, and cost you many blocks. Meet it instead: pick up the light \
             ship ({how}), and {click} one of the shaded {row}s."
        ),
        (Step::Meet, Stage::Watch) => "Watch them meet.".to_owned(),
        (Step::Meet, Stage::Done) => {
            format!(
                "You spent 3 energy to break a ship that cost {price}. The sooner you meet one, the further from you it bursts."
            )
        }
        (Step::Shield, Stage::Act) => format!(
            "Most ships have a shield: one place where a single block stops the whole ship. Pick up the block ({how}), \
             and {click} the small mark on your side."
        ),
        (Step::Shield, Stage::Watch) => "Watch what the block does.".to_owned(),
        (Step::Shield, Stage::Done) => "That took one block and no energy. Mind the tide, whose bar is under the clock: it \
                                        washes away whatever lies still, shields too."
            .to_owned(),
        (Step::Purge, Stage::Act) => format!(
            "You have no blocks, so this ship will cross your line. Once it has, pick up the purge ({how}), and \
             {click} the ship to wipe it out."
        ),
        (Step::Purge, Stage::Watch) => "Watch whether any of it is left.".to_owned(),
        (Step::Purge, Stage::Done) => {
            "You have only three purges in a match. Keep them for what gets behind your line: even a ship that misses can \
             burst on the wall, and take a core.".to_owned()
        }
        (Step::Drain, Stage::Act) => format!(
            "Now attack. {enemy} has {theirs}, so first drain them. Pick up the x66 ({how}), which is a drainer, and \
             fire it along any {row}."
        ),
        (Step::Drain, Stage::Watch) => format!("Its blast draws block after block. {enemy} has {theirs} left."),
        (Step::Drain, Stage::Done) => format!(
            "{enemy} has {theirs} left. And while anything touches a side's line, that side cannot fire at all. So \
             have a finisher on its way by now, on another {row}."
        ),
        (Step::Finish, Stage::Act) => format!(
            "{enemy} has {theirs} left, and a finisher gets past one. Pick up the pushalong ({how}), and fire it along \
             the {row} of one of {enemy}'s cores."
        ),
        (Step::Finish, Stage::Watch) => "If it misses, fire another.".to_owned(),
        (Step::Finish, Stage::Done) => {
            "Drain, then finish. In a match blocks come back, but ever more slowly. Keep 3 energy to \
             meet ships. Take all their cores before time is up."
                .to_owned()
        }
    }
}

fn blocks(position: &Position, side: Side) -> String {
    position.blocks(side).filter(|&blocks| blocks > 0).map_or("no blocks".to_owned(), |blocks| counted(blocks, "block"))
}

fn key_of(card: Card, game: &Match) -> String {
    let keys = Keys::of(game, Side::Left);
    let mut cards = game
        .position()
        .ships(Side::Left)
        .map(Card::Ship)
        .zip(&keys.ships)
        .chain([(Card::Block, &keys.block), (Card::Purge, &keys.purge)]);
    cards.find(|&(other, _)| other == card).and_then(|(_, key)| key.key_names().next()).unwrap_or_default().to_string()
}
