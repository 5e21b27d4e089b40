//! The colours of `assets/art/palette.txt` that code paints with.

use hecatia_engine::draw::Color;
use hecatia_sim::units::Trio;

pub const INK: Color = Color::hex(0x0d0a1a);
pub const SLATE: Color = Color::hex(0x40375c);
pub const ASH: Color = Color::hex(0x777093);
pub const STONE: Color = Color::hex(0x9d97b3);
pub const MARBLE: Color = Color::hex(0xf7f3ee);
pub const FIRE: Color = Color::hex(0xff9f2e);
/// Harm that has been done, and bad news.
pub const EMBER: Color = Color::hex(0xff7a45);
pub const GOLD: Color = Color::hex(0xffe77a);
pub const LEAF: Color = Color::hex(0xb9dc6c);
/// What hurts. Nothing else in a room has it.
pub const CHERRY: Color = Color::hex(0xff1fa8);

pub const BLOSSOM: Color = Color::hex(0xff94d2);
pub const BODIES: Trio<Color> = Trio([Color::hex(0xec4a45), Color::hex(0x54a4f0), Color::hex(0xecb93c)]);
pub const DUSK: Color = Color::hex(0x2c2545);
pub const SAND: Color = Color::hex(0xe8ab8a);
pub const IVORY: Color = Color::hex(0xffd9b8);
pub const VIOLET: Color = Color::hex(0xa878f0);
pub const FROST: Color = Color::hex(0xa8e0ff);
pub const NIGHT: Color = Color::hex(0x1c1630);
pub const MOSS: Color = Color::hex(0x3f7d43);
pub const SKY: Color = Color::hex(0x54a4f0);
pub const TEAL: Color = Color::hex(0x66c7b8);
pub const INDIGO: Color = Color::hex(0x6a3fb8);
/// The bodies' colours for whatever glows. Hell's is orange, since a light red would be the hostile pink.
pub const GLOWS: Trio<Color> = Trio([FIRE, SKY, GOLD]);
