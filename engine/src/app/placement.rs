//! Where a window opens: where it was last time if that still fits, and otherwise in the middle of the work area.

use glam::{IVec2, UVec2, Vec2, vec2};

/// What a title bar and borders add to a window, in logical pixels. It is not known until the window is open.
const FRAME: Vec2 = vec2(16.0, 48.0);
/// A remembered window is no smaller than this, in logical pixels.
const SMALLEST: f32 = 64.0;

/// A window's size and place, to open it there again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct WindowPlace {
    /// Its frame's top left corner, in the desktop's pixels. Wayland neither tells nor takes it.
    pub corner: Option<IVec2>,
    /// Its inside, in logical pixels, when it is not maximised.
    pub size: UVec2,
    /// Whether it is maximised.
    pub is_maximised: bool,
}

#[derive(Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
struct Stored {
    corner: Option<[i32; 2]>,
    size: [u32; 2],
    maximised: bool,
}

impl From<Stored> for WindowPlace {
    fn from(Stored { corner, size, maximised }: Stored) -> Self {
        Self { corner: corner.map(IVec2::from), size: size.into(), is_maximised: maximised }
    }
}

impl From<WindowPlace> for Stored {
    fn from(WindowPlace { corner, size, is_maximised }: WindowPlace) -> Self {
        Self { corner: corner.map(Into::into), size: size.into(), maximised: is_maximised }
    }
}

/// The part of a monitor that panels and task bars leave free, in the desktop's pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct WorkArea {
    pub corner: IVec2,
    pub size: IVec2,
    pub scale_factor: f32,
    /// False on an X server with no window manager.
    pub has_frames: bool,
}

impl WorkArea {
    fn frame(self) -> Vec2 {
        if self.has_frames { FRAME } else { Vec2::ZERO }
    }

    /// Returns the greatest inside that a window can have, in logical pixels.
    fn room(self) -> Vec2 {
        (self.size.as_vec2() / self.scale_factor - self.frame()).max(Vec2::ONE)
    }

    /// Returns the pixels that are left around a window whose inside is `size`.
    fn spare(self, size: UVec2) -> IVec2 {
        (self.size - ((size.as_vec2() + self.frame()) * self.scale_factor).as_ivec2()).max(IVec2::ZERO)
    }
}

/// `wanted` is in logical pixels, and shrinks in proportion. The first of `areas` is the primary monitor's.
pub(super) fn choose(wanted: UVec2, last: Option<WindowPlace>, areas: &[WorkArea]) -> WindowPlace {
    let last = last.filter(|last| last.size != UVec2::ZERO);
    let is_maximised = last.is_some_and(|last| last.is_maximised);
    let last_corner = last.and_then(|last| last.corner);
    // Windows puts an invisible border just outside the monitor, so the corner alone will not do.
    let holds_it = |area: &&WorkArea| {
        let inside =
            last_corner.map(|corner| corner.saturating_add(FRAME.as_ivec2()).saturating_sub(area.corner));
        inside.is_some_and(|at| at.cmpge(IVec2::ZERO).all() && at.cmplt(area.size).all())
    };
    let size =
        last.map_or(wanted.as_vec2().max(Vec2::ONE), |last| last.size.as_vec2().max(Vec2::splat(SMALLEST)));
    let last_area = areas.iter().find(holds_it);
    let Some(area) = last_area.or(areas.first()) else {
        return WindowPlace { corner: None, size: size.as_uvec2(), is_maximised };
    };
    let size = (size * (area.room() / size).min_element().min(1.0)).round().as_uvec2().max(UVec2::ONE);
    let offset = match last_corner.filter(|_| last_area.is_some()) {
        Some(corner) => (corner - area.corner).clamp(IVec2::ZERO, area.spare(size)),
        None => area.spare(size) / 2,
    };
    WindowPlace { corner: Some(area.corner + offset), size, is_maximised }
}

#[cfg(test)]
mod tests {
    use glam::{ivec2, uvec2};
    use proptest::prelude::*;

    use super::*;

    const CANVAS: UVec2 = uvec2(1200, 720);

    fn area(x: i32, size: IVec2, scale_factor: f32) -> WorkArea {
        WorkArea { corner: ivec2(x, 0), size, scale_factor, has_frames: true }
    }

    #[test]
    fn a_new_window_and_its_frame_clear_the_task_bar() {
        for (size, scale_factor, fitted) in [
            (ivec2(1920, 1040), 1.0, CANVAS),
            (ivec2(1920, 1008), 1.5, uvec2(1040, 624)),
            (ivec2(1366, 728), 1.0, uvec2(1133, 680)),
        ] {
            assert_eq!(choose(CANVAS, None, &[area(0, size, scale_factor)]).size, fitted);
        }
    }

    #[test]
    fn a_window_goes_back_to_its_monitor_while_that_is_there() {
        let areas = [area(0, ivec2(1920, 1040), 1.0), area(1920, ivec2(2560, 1400), 1.0)];
        let last = WindowPlace { corner: Some(ivec2(2000, 50)), size: uvec2(800, 480), is_maximised: true };
        assert_eq!(choose(CANVAS, Some(last), &areas), last);
        assert_eq!(
            choose(CANVAS, Some(last), &areas[..1]),
            WindowPlace { corner: Some(ivec2(552, 256)), ..last }
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn whatever_was_remembered_it_opens_inside_the_work_area(corner: [i32; 2], size: [u32; 2], shift in 0..32_u32) {
            let area = area(-300, ivec2(1366, 728), 1.25);
            let last = WindowPlace { corner: Some(IVec2::from(corner) >> shift), size: UVec2::from(size) >> shift, is_maximised: false };
            let place = choose(CANVAS, Some(last), &[area]);
            let near = place.corner.unwrap() - area.corner;
            let far = near + ((place.size.as_vec2() + FRAME) * 1.25).as_ivec2();
            prop_assert!(near.min_element() >= 0 && far.cmple(area.size + 1).all(), "{place:?}");
        }
    }
}
