//! Tells whether two engines drew the same picture.

use hecatia_contest::Scene;
use hecatia_engine::draw::Image;

use super::Peer;

/// Returns how far a peer's picture may be from ours.
pub fn most_allowed(peer: Peer, scene: Scene) -> f64 {
    match (peer, scene) {
        // It blends in linear light, which lightens whatever is see-through.
        (Peer::Bevy, _) => 0.4,
        // The peers filter before they multiply by alpha, which darkens edges, and a dense crowd is all edges.
        (_, Scene::Rotated) => 0.5,
        _ => 0.2,
    }
}

/// Returns the root mean square of the pixels' differences, as a share of the spread of `ours` about its mean.
///
/// So a few sprites on black are judged as strictly as a crowd. The same picture gives 0, any flat one at least 1,
/// and an unrelated one about 1.4.
pub fn difference(ours: &Image, theirs: &Image) -> f64 {
    fn channels(image: &Image) -> impl Iterator<Item = f64> {
        image.pixels().iter().flat_map(|pixel| [pixel.r, pixel.g, pixel.b]).map(f64::from)
    }
    let mean = channels(ours).sum::<f64>() / (ours.pixels().len() * 3) as f64;
    let spread: f64 = channels(ours).map(|value| (value - mean).powi(2)).sum();
    let apart: f64 = channels(ours).zip(channels(theirs)).map(|(a, b)| (a - b).powi(2)).sum();
    (apart / spread.max(1.0)).sqrt()
}

#[cfg(test)]
mod tests {
    use hecatia_engine::draw::Color;

    use super::*;
    use crate::measure::picture;
    use crate::scenes::Kind;

    #[test]
    fn an_empty_picture_another_frame_and_missing_sprites_are_all_too_far() {
        let draw = |count, nth| picture(Kind::Sprites, count, nth, &Default::default()).unwrap();
        for count in [2, 5000] {
            let ours = draw(count, 3);
            let black = Image::from_fn(ours.size(), |_| Color::BLACK);
            assert_eq!(difference(&ours, &draw(count, 3)), 0.0);
            assert!(difference(&ours, &black) >= 1.0);
            for wrong in [draw(count, 4), draw(count / 2, 3)] {
                assert!(difference(&ours, &wrong) > most_allowed(Peer::Raylib, Scene::Sprites), "{count}");
            }
        }
    }
}
