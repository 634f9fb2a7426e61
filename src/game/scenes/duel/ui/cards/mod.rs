//! A person's cards, at their edge of the screen: the ships, the block and the purge.

mod small;

use bevy::prelude::*;
use bevy_egui::egui::{Align, Align2, Color32, Label, Rect, Response, RichText, Sense, StrokeKind, Ui, vec2};

use crate::{
    duel::{Card, Currency, Position, Refusal, Side, may_play},
    game::{
        scenes::duel::{
            faces::{ShipFace, age_in_match, paint_price},
            matches::{Phase, Seat, Shown},
            person::{Aids, Control, Keys, PlayerHand, PointerOwner, Pressed},
            progress::{Lesson, ShownLesson},
            words::{card_name, card_tip, ship_note},
        },
        shell::{
            pointer::{carrying::carry, is_finger},
            prelude::*,
            scene::CANCEL,
            ui::screen_size::ScreenSize,
        },
    },
    text::{capitalised, counted},
};

/// The panel's width in points, for a lone person and for each of two.
const WIDTHS: [f32; 2] = [140.0, 112.0];
const CARD_HEIGHT: std::ops::RangeInclusive<f32> = 26.0..=112.0;
/// The block's and the purge's cards are no higher than this.
const DEFENCE_HEIGHT: f32 = 46.0;
const LINE_TOUCHED: &str = "Line touched";
const RELOADING: &str = "Reloading";
const GAP: f32 = 5.0;
/// The height of the buttons under the cards, and of each line of words between.
const BUTTONS_HEIGHT: f32 = 36.0;
const LINE_HEIGHT: f32 = 18.0;

struct Cards<'a> {
    is_live: bool,
    lesson: Option<Lesson>,
    position: &'a Position,
    side: Side,
    hand: &'a PlayerHand,
    keys: &'static Keys,
    /// The generation that the ships' pictures show.
    age: u32,
}

pub fn show(
    mut screen: Screen,
    game: Shown,
    people: Query<(&Seat, &PlayerHand)>,
    lesson: ShownLesson,
    settings: Res<Settings>,
    mut owner: ResMut<PointerOwner>,
) {
    let has_company = people.iter().count() > 1;
    for (&Seat(side), hand) in people {
        let (is_live, lesson, keys) = (game.phase() == Phase::Live, lesson.of(&game), Keys::of(&game, side));
        let age = age_in_match(game.generation(), &settings);
        let cards = Cards { is_live, lesson, position: game.position(), side, hand, keys, age };
        let comes_first =
            if screen.context().is_upright() { side != game.setup().near_side() } else { side == Side::Left };
        let (name, edge) = (&format!("{side} cards"), if comes_first { Align::Min } else { Align::Max });
        let contents = |ui: &mut Ui, actions: &mut Actions| {
            if ui.rect_contains_pointer(ui.max_rect()) && ui.input(|input| input.pointer.any_pressed()) && is_finger(ui)
            {
                owner.0 = side;
            }
            if ui.is_small() {
                return cards.in_grid(ui, actions);
            }
            ui.spacing_mut().item_spacing.y = GAP;
            let considered = cards.in_column(ui, actions);
            cards.footnote(ui, considered);
            cards.buttons(ui, actions, Aids::new(game.setup(), &settings).real_time);
        };
        match screen.context().screen_size() {
            ScreenSize::Large => screen.edge_panel(name, edge, WIDTHS[usize::from(has_company)], contents),
            ScreenSize::Sideways => screen.edge_panel(name, edge, small::width(screen.free_space().height()), contents),
            ScreenSize::Upright => screen.band(name, edge, small::HEIGHT, contents),
        }
    }
}

impl Cards<'_> {
    fn in_hand(&self) -> Option<Card> {
        self.hand.card(self.position, self.side).filter(|_| self.is_live)
    }

    /// A side whose ships are dealt has no energy.
    fn energy(&self) -> Option<u32> {
        self.position.energy(self.side)
    }

    fn energy_price(&self, card: Card) -> Option<u32> {
        let (currency, price) = self.position.cost(self.side, card);
        (currency == Currency::Energy && price > 0).then_some(price)
    }

    /// Where one pool pays for both ships and blocks, the footnote says what a card would leave.
    fn has_one_pool(&self) -> bool {
        self.energy_price(Card::Block).is_some()
    }

    fn footnote_height(&self) -> f32 {
        if self.has_one_pool() { 2.0 * LINE_HEIGHT } else { LINE_HEIGHT }
    }

    /// Returns the card that is pointed at, or else the one in hand.
    fn in_column(&self, ui: &mut Ui, actions: &mut Actions) -> Option<Card> {
        let (count, ships) = (self.position.cards(self.side).count(), self.position.ships(self.side).count());
        let free = ui.available_height() - self.footnote_height() - BUTTONS_HEIGHT - GAP * count as f32;
        let low = (free / count as f32).clamp(*CARD_HEIGHT.start(), DEFENCE_HEIGHT);
        let high =
            ((free - low * (count - ships) as f32) / ships as f32).clamp(*CARD_HEIGHT.start(), *CARD_HEIGHT.end());
        let mut considered = self.in_hand();
        for (index, card) in self.position.cards(self.side).enumerate() {
            let height = if matches!(card, Card::Ship(_)) { high } else { low };
            let rect = ui.allocate_space(vec2(ui.available_width(), height)).1;
            let response = self.card(ui, actions, rect, index, card);
            considered = if response.hovered() { Some(card) } else { considered };
        }
        considered
    }

    /// A click picks the card's piece up or puts it back, and a drag carries it to the board.
    fn card(&self, ui: &Ui, actions: &mut Actions, rect: Rect, index: usize, card: Card) -> Response {
        let key = match card {
            Card::Ship(_) => &self.keys.ships[index],
            Card::Block => &self.keys.block,
            Card::Purge => &self.keys.purge,
        };
        let (palette, obstacle, is_held) = (ui.palette(), self.obstacle(card), self.in_hand() == Some(card));
        let response =
            ui.interact(rect, ui.id().with(index), Sense::click_and_drag()).named(&capitalised(&card_name(card)));
        let response = response.tip((card_tip(card).as_str(), key));
        if response.clicked() || carry(&response) && !is_held {
            actions.trigger(Pressed(self.side, Control::Toggle(card)));
        }
        let (fill, border) = match obstacle {
            _ if is_held => (ui.visuals().selection.bg_fill, palette.accent),
            _ if response.has_focus() => (palette.hovered, palette.text),
            _ if response.hovered() => (palette.hovered, palette.hovered),
            Some(_) => (palette.panel, palette.line),
            None => (palette.raised, palette.raised),
        };
        let (painter, is_dimmed) = (ui.painter(), obstacle.is_some() && !is_held);
        painter.rect(rect, 7, fill, (1.5, border), StrokeKind::Inside);
        if !ui.is_small() {
            let (cap, name) =
                (Rect::from_min_size(rect.right_top() + vec2(-21.0, 5.0), vec2(16.0, 16.0)), key.key_names().next());
            painter.rect_stroke(cap, 4, (1.0, palette.faded(palette.faint, 0.6)), StrokeKind::Inside);
            painter.text(cap.center(), Align2::CENTER_CENTER, name.unwrap_or_default(), bold(12.0), palette.faint);
        }
        if let Card::Ship(ship) = card {
            let duty = if self.position.arena().has_fleets() { ship_note(ship) } else { String::new() };
            let note = obstacle.filter(|&obstacle| duty.is_empty() || obstacle == LINE_TOUCHED).unwrap_or(&duty);
            let (side, flipped, price, age) = (self.side, self.hand.flipped, self.energy_price(card), self.age);
            ShipFace { ship, side, flipped, price, note, age, is_dimmed }.paint(painter, rect);
            self.paint_savings(ui, rect, card);
        } else {
            self.defence_face(ui, rect, card, is_dimmed);
        }
        response
    }

    /// Paints the block's or the purge's name, with its price or how many are left.
    fn defence_face(&self, ui: &Ui, rect: Rect, card: Card, is_dimmed: bool) {
        let (painter, palette, inside) = (ui.painter(), ui.palette(), rect.shrink2(vec2(7.0, 4.0)));
        let dimmed = |colour| if is_dimmed { palette.faded(colour, 0.45) } else { colour };
        let title = painter.text(
            inside.left_top(),
            Align2::LEFT_TOP,
            capitalised(card.name()),
            bold(13.5),
            dimmed(palette.text),
        );
        let beside = title.right_center() + vec2(6.0, 0.0);
        let at = if rect.height() < 38.0 { beside } else { inside.with_min_y(title.bottom()).left_center() };
        let left = if card == Card::Block {
            self.position.blocks(self.side)
        } else {
            Some(self.position.supplies(self.side).purges)
        };
        match (self.energy_price(card), left.filter(|_| !self.position.is_overtime() || !self.is_live)) {
            (Some(price), _) => paint_price(painter, at, price, dimmed(palette.warning), dimmed(palette.text)),
            (None, Some(left)) => {
                _ = painter.text(at, Align2::LEFT_CENTER, format!("{left} left"), regular(13.0), dimmed(palette.text))
            }
            (None, None) => {}
        }
    }

    /// Says why a card cannot be played now, in a word or two.
    fn obstacle(&self, card: Card) -> Option<&'static str> {
        if self.lesson.is_some_and(|lesson| lesson.forbids(card).is_some()) {
            return Some("Not now");
        }
        Some(match may_play(self.position, self.side, card).err()? {
            Refusal::OutOf(Currency::Energy) => "Needs energy",
            Refusal::Reloading => RELOADING,
            Refusal::Contact => LINE_TOUCHED,
            // A block that is ordered too soon after the last one just waits its turn.
            Refusal::TooSoon => return None,
            _ => "",
        })
    }

    /// Paints a line along the foot of a card that is too dear, which grows as the energy for it comes in.
    fn paint_savings(&self, ui: &Ui, rect: Rect, card: Card) {
        if let Some((energy, price)) =
            self.energy().zip(self.energy_price(card)).filter(|(energy, price)| energy < price)
        {
            let share = (energy as f32 + self.position.regain_progress(self.side, Currency::Energy)) / price as f32;
            let line = rect.shrink2(vec2(6.0, 0.0)).split_left_right_at_fraction(share.min(1.0)).0;
            ui.painter().hline(line.x_range(), rect.bottom() - 1.5, (3.0, ui.palette().teams[self.side]));
        }
    }

    /// Says what a card would leave or lack, or else which ship comes next.
    fn remark(&self, ui: &Ui, considered: Option<Card>) -> (String, Color32) {
        let palette = ui.palette();
        let blocks_for = |energy: u32| match energy / self.position.block_price(self.side) {
            _ if self.position.is_overtime() => ("no blocks in overtime".to_owned(), palette.faint),
            0 => ("not enough for a block".to_owned(), palette.warning),
            blocks => (format!("enough for {}", counted(blocks, "block")), palette.text),
        };
        match (self.energy(), considered.and_then(|card| self.energy_price(card))) {
            (Some(energy), Some(price)) if price > energy => {
                (format!("Needs {} more energy", price - energy), palette.faint)
            }
            (Some(energy), Some(price)) if self.has_one_pool() => {
                let (blocks, colour) = blocks_for(energy - price);
                let left = format!("Leaves {}", energy - price);
                (if ui.is_small() { left } else { format!("{left} for defence:\n{blocks}") }, colour)
            }
            _ if let Some(next) = self.position.supplies(self.side).waiting_ship(self.position.base(self.side)) => {
                (format!("Next: {}", capitalised(next.name())), palette.faint)
            }
            _ if self.is_live && considered.is_none() => ("Pick a card to aim".to_owned(), palette.faint),
            _ => (String::new(), palette.faint),
        }
    }

    fn footnote(&self, ui: &mut Ui, considered: Option<Card>) {
        let (top, (text, colour)) = (ui.cursor().top(), self.remark(ui, considered));
        ui.add(Label::new(RichText::new(text).font(regular(12.0)).color(colour)).wrap());
        // The buttons stay where they are, however many lines that took.
        ui.add_space((top + self.footnote_height() - ui.cursor().top()).max(0.0));
    }

    fn buttons(&self, ui: &mut Ui, actions: &mut Actions, is_real_time: bool) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 8.0;
            if ui.plain_button("Flip", &self.keys.flip).clicked() {
                actions.run(&self.keys.flip);
            }
            let can_put_back = self.in_hand().is_some();
            let tip = ("Put the piece back, and let the match go on", &CANCEL);
            if !is_real_time && ui.add_enabled_ui(can_put_back, |ui| ui.plain_button("Put back", tip)).inner.clicked() {
                actions.trigger(Pressed(self.side, Control::PutBack));
            }
        });
    }
}
