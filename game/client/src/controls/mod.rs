//! From buttons to [`Control`](hecatia_sim::rhythm::Control)s: what each is bound to, and what the scheme makes of it.

mod action;
mod bindings;
mod choices;
mod devices;
mod label;
mod steering;
#[cfg(test)]
mod tests;

pub use action::{Action, Cluster, Context};
pub use bindings::{Bindings, Conflict, Input};
pub use choices::{Choices, PadSettings};
pub use devices::{Device, Devices, Pad, kind_name};
pub use label::Label;
pub use steering::{Press, Scheme, Seat, Steering};
