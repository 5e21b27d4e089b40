use super::{FrameStats, Renderer};
use crate::Error;
use crate::draw::Batch;
use crate::draw::stage::Stage;

/// Something that frames are drawn on: a [`Window`](crate::app::Window) or an offscreen [`Renderer`].
pub trait FrameTarget {
    /// Draws `stage`, if there is one, with `batches` over it.
    fn draw_frame(&mut self, stage: Option<&Stage>, batches: &[&Batch]) -> Result<FrameStats, Error>;
}

impl FrameTarget for Renderer {
    fn draw_frame(&mut self, stage: Option<&Stage>, batches: &[&Batch]) -> Result<FrameStats, Error> {
        self.render(stage, batches)
    }
}
