//! A fight with a boss who has spell cards: her entrance, each card in turn, and her fall.

mod gliding;
mod volleys;

pub use volleys::Volley;

use super::{Foe, RoomEvent, RoomSim};
use crate::content::rules::BossRules;
use crate::content::{Anchor, Content, FoeKind, ItemAction, SpellCard, Stat};
use crate::units::{Beats, Body, Ticks, Tile, Trio};

#[derive(Debug)]
pub struct CardFight {
    pub kind: FoeKind,
    /// The phase whose card is being cast, or has just been broken.
    pub phase: usize,
    pub state: CardState,
    /// When `state` began.
    pub since: Ticks,
    /// The bar line on which the card's rhythms begin.
    pub opens: Ticks,
    /// How many times slower than written they go, for a dancer.
    pub stretch: i64,
    /// Whether nobody has been hurt since the card was declared.
    pub is_clean: bool,
    /// Her tile, the tile that she last glided from, and when she left that. They outlast her.
    pub tile: Tile,
    pub from: Tile,
    pub left: Ticks,
    /// In the order that they land. The picture needs each for a beat after that, and all of them after a break.
    pub volleys: Vec<Volley>,
    /// The cards that have been captured, a bit for each phase, and their points.
    pub captured: u64,
    pub points: u32,
    /// Where the bodies stood as the last pause in the cards began, which its banners keep clear of.
    pub stood: Trio<Tile>,
    home: Tile,
    /// Where each of the card's patterns was last aimed.
    last_aims: [[Option<Anchor>; Volley::MOST_ANCHORS]; SpellCard::MOST_VOLLEYS],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardState {
    Entering,
    Casting,
    /// The card is over, and the next begins on a bar line.
    Broken,
    Defeated,
}

impl CardFight {
    /// Begins a fight with `foe`, if she has a card.
    pub(super) fn with(foe: &Foe, content: &Content, now: Ticks) -> Option<Self> {
        content.foe(foe.kind).cards().next()?;
        Some(Self {
            kind: foe.kind,
            phase: foe.phase,
            state: CardState::Entering,
            since: now,
            opens: now,
            stretch: 1,
            is_clean: true,
            tile: foe.tile,
            from: foe.tile,
            left: now,
            volleys: Vec::with_capacity(Volley::MOST),
            captured: 0,
            points: 0,
            stood: Trio::default(),
            home: foe.tile,
            last_aims: Default::default(),
        })
    }

    /// Returns the card that is being cast, or has just been broken.
    pub fn card<'a>(&self, content: &'a Content) -> Option<&'a SpellCard> {
        content.foe(self.kind).card(self.phase).filter(|_| self.state != CardState::Entering)
    }

    pub fn is_falling(&self, content: &Content, now: Ticks) -> bool {
        self.state == CardState::Defeated && now < self.since + content.rules.bosses.fall.ticks()
    }

    /// Returns how much longer the card can last, if the rules limit that.
    pub fn time_left(&self, content: &Content, now: Ticks) -> Option<Ticks> {
        let longest = content.rules.bosses.longest_card.ticks();
        (longest > Ticks(0)).then(|| (self.opens + longest - now).clamp(Ticks(0), longest))
    }

    pub fn has_captured(&self, phase: usize) -> bool {
        phase < u64::BITS as usize && self.captured >> phase & 1 == 1
    }

    /// Returns the points that a capture is worth at `now`. They fall to half, and are in tens.
    pub fn bonus(&self, content: &Content, now: Ticks) -> u32 {
        let full = self.card(content).map_or(0, |card| i64::from(card.bonus));
        let fades = content.rules.bosses.bonus_fades.ticks().0.max(1) * self.stretch;
        let lost = full * (now - self.opens).0.clamp(0, fades) / (2 * fades);
        (full - lost) as u32 / 10 * 10
    }
}

impl RoomSim {
    /// Whether `foe` is a boss who is between her cards, so that shots and blows pass through her.
    pub fn is_out_of_reach(&self, foe: &Foe) -> bool {
        self.cards.as_ref().is_some_and(|fight| {
            fight.kind == foe.kind && (fight.state != CardState::Casting || self.now < fight.opens)
        })
    }

    pub(super) fn play_cards(&mut self) {
        let Some(mut fight) = self.cards.take() else { return };
        let content = self.content.clone();
        let rules = content.rules.bosses;
        let boss = self.foes.iter().position(|foe| foe.kind == fight.kind);
        let has_waited =
            |wait: Beats| self.now >= fight.since + wait.ticks() && self.now.0 % Beats::BAR.ticks().0 == 0;
        let has_just_come = fight.state == CardState::Entering && self.now <= fight.since + Ticks::BEAT;
        if has_just_come || fight.state == CardState::Casting && self.now >= fight.opens {
            fight.stood = Trio::from_fn(|body| self.bodies[body].tile);
        }
        match (fight.state, boss) {
            (CardState::Defeated, _) | (_, None) => {}
            (CardState::Entering, Some(boss)) if has_waited(rules.entrance) => self.declare(&mut fight, boss),
            (CardState::Broken, Some(boss)) if has_waited(rules.card_gap) => {
                let mut foe = self.foes[boss].clone();
                self.begin_next_phase(&mut foe);
                self.foes[boss] = foe;
                self.declare(&mut fight, boss);
            }
            (CardState::Casting, Some(boss)) => self.cast(&mut fight, boss, &content),
            (CardState::Entering | CardState::Broken, Some(_)) => {}
        }
        self.cards = Some(fight);
    }

    fn declare(&mut self, fight: &mut CardFight, boss: usize) {
        let rest = self.content.rules.bosses.phase_rest;
        fight.phase = self.foes[boss].phase;
        fight.state = CardState::Casting;
        fight.since = self.now;
        fight.opens = self.now + rest.ceil_to_bar().ticks();
        fight.stretch = self.allowing_for_dancers(Beats::ONE).0;
        fight.is_clean = true;
        fight.volleys.clear();
        fight.last_aims = Default::default();
        if fight.card(&self.content).is_some() {
            self.events.push(RoomEvent::CardDeclared { kind: fight.kind });
        }
    }

    fn cast(&mut self, fight: &mut CardFight, boss: usize, content: &Content) {
        fight.is_clean &= self.bodies.0.iter().all(|body| body.hurt_at.is_none_or(|at| at < fight.since));
        if self.wear_down(fight, boss, content.rules.bosses) {
            return self.end_card(fight, CardState::Broken);
        }
        if fight.time_left(content, self.now) == Some(Ticks(0)) {
            return self.tire_out(boss);
        }
        let Some(card) = fight.card(content) else { return };
        self.land_volleys(fight, card, boss);
        let elapsed = (self.now - fight.opens).0;
        if elapsed >= 0 && elapsed % fight.stretch == 0 && self.foes[boss].character.stun == 0 {
            let time = Ticks(elapsed / fight.stretch);
            self.glide(fight, card, boss, time);
            self.mark_volleys(fight, card, boss, time);
        }
    }

    /// Lets her lose a card's HP no faster than the shortest card allows, so that the strongest build still dances
    /// it. Returns whether she has lost it all, and has another card.
    fn wear_down(&mut self, fight: &CardFight, boss: usize, rules: BossRules) -> bool {
        let phases = self.content.foe(fight.kind).phases.len() as i64 + 1;
        let her = &mut self.foes[boss].character;
        let lost_by = |phase: usize| (i64::from(her.max_hp()) * phase as i64 + phases - 1) / phases;
        let [first, last] = [fight.phase, fight.phase + 1].map(lost_by);
        let shortest = rules.shortest_card.ticks().0.max(1);
        let most = first + (last - first) * (self.now - fight.opens).0.clamp(0, shortest) / shortest;
        let is_last = fight.phase as i64 + 1 >= phases;
        if fight.time_left(&self.content, self.now) == Some(Ticks(0)) && !is_last {
            her.wounds = last as i32;
        } else if her.is_standing() {
            her.wounds = her.wounds.min(most as i32);
        }
        i64::from(her.wounds) >= last && !is_last
    }

    /// Fells her, once her last card has been outlasted. Her Death's Door does not hold her up.
    fn tire_out(&mut self, boss: usize) {
        let foe = &mut self.foes[boss];
        let hp = foe.character.hp();
        foe.character.own[Stat::DeathBlow as usize] -= foe.character.stat(Stat::DeathBlow);
        self.party.on_foe(&mut foe.character, foe.tile).wound(hp.max(1));
        self.bury_foes();
    }

    fn end_card(&mut self, fight: &mut CardFight, state: CardState) {
        let content = self.content.clone();
        let card = fight.card(&content).filter(|_| fight.state == CardState::Casting);
        fight.state = state;
        fight.since = self.now;
        self.threats.retain(|threat| !threat.is_from(fight.kind));
        let Some(card) = card else { return };
        self.events.push(RoomEvent::CardEnded { is_captured: fight.is_clean });
        if fight.is_clean {
            fight.captured |= 1_u64.checked_shl(fight.phase as u32).unwrap_or(0);
            fight.points += fight.bonus(&content, self.now);
            self.party.perform(&[ItemAction::Obols(card.obols)], Body::Earth);
        }
    }

    /// Begins her defeat once she has fallen. Her stones break, so that it is the end of the fight.
    pub(super) fn notice_defeat(&mut self) {
        let has_fallen = |fight: &mut CardFight| {
            fight.state != CardState::Defeated && self.foes.iter().all(|foe| foe.kind != fight.kind)
        };
        let Some(mut fight) = self.cards.take_if(has_fallen) else { return };
        self.end_card(&mut fight, CardState::Defeated);
        self.cards = Some(fight);
        for index in 0..self.stones.len() {
            if self.stones[index].is_whole() {
                self.shatter(index, Body::Earth);
            }
        }
    }
}
