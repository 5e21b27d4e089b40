//! How each shape of attack is drawn. The match lists every shape, so that a new one must be given a look.

use hecatia_sim::content::{AttackShape, SpecialAttack};

#[derive(Clone, Copy, Default)]
pub struct AttackLook {
    /// The foe's sprite turns to point along her charge.
    pub dives: bool,
    /// The foe's sprite is never mirrored to face left.
    pub faces_front: bool,
    /// A gourd flies to the marked tiles.
    pub throws_gourd: bool,
    /// The path stays marked while the foe moves along it.
    pub marks_path: bool,
    /// The tiles that it hits show a wail in the air, and not a blast on the ground.
    pub wails: bool,
}

impl AttackLook {
    pub fn of(shape: AttackShape) -> Self {
        let plain = Self::default();
        match shape {
            AttackShape::Charge => Self { dives: true, ..plain },
            AttackShape::Volley => Self { faces_front: true, ..plain },
            AttackShape::Lob => Self { throws_gourd: true, ..plain },
            AttackShape::Patrol => Self { marks_path: true, ..plain },
            AttackShape::Ring => Self { wails: true, ..plain },
            AttackShape::Special(special) => Self { wails: special == SpecialAttack::Halo, ..plain },
            AttackShape::Spit
            | AttackShape::Stab
            | AttackShape::Swipe
            | AttackShape::RowStripes
            | AttackShape::ColumnStripes
            | AttackShape::Pounce
            | AttackShape::Rows
            | AttackShape::Columns
            | AttackShape::Crosses
            | AttackShape::Stars
            | AttackShape::Ripples
            | AttackShape::Bands
            | AttackShape::Refuges => plain,
        }
    }
}
