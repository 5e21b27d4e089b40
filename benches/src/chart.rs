//! A bar chart as SVG. Its scale is logarithmic, since the times span several powers of ten.

use crate::table::figure;

const WIDTH: f64 = 860.0;
const LEFT: f64 = 170.0;
const PLOT: f64 = 620.0;
const TOP: f64 = 96.0;
const BAR: f64 = 18.0;
const GAP: f64 = 16.0;
const COLORS: [&str; 5] = ["#b8233a", "#ff8f76", "#2c66c9", "#3d8a58", "#b07c2a"];

pub struct Chart<'a> {
    pub title: &'a str,
    pub subtitle: &'a str,
    pub series: &'a [&'a str],
    /// A label, and milliseconds for each series, or NaN for no bar.
    pub groups: Vec<(String, Vec<f64>)>,
}

impl Chart<'_> {
    pub fn to_svg(&self) -> String {
        let powers = || {
            self.groups
                .iter()
                .flat_map(|group| &group.1)
                .filter(|ms| !ms.is_nan())
                .map(|ms| ms.max(1e-4).log10())
        };
        let low = (powers().fold(f64::INFINITY, f64::min) - 0.1).floor();
        let high = powers().fold(low + 1.0, f64::max);
        let length = |ms: f64| (ms.max(1e-4).log10() - low) / (high - low) * PLOT;
        let pitch = self.series.len() as f64 * BAR + GAP;
        let bottom = TOP + self.groups.len() as f64 * pitch;

        let mut parts = vec![
            format!(
                r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{}" font-family="sans-serif" font-size="13">"##,
                bottom + 32.0
            ),
            r##"<rect width="100%" height="100%" fill="#f7f3ee"/>"##.to_owned(),
            text(16.0, 28.0, r#"font-size="18" font-weight="bold""#, self.title),
            text(16.0, 48.0, r##"fill="#585076""##, self.subtitle),
        ];
        for (index, (name, color)) in self.series.iter().zip(COLORS).enumerate() {
            let x = LEFT + index as f64 * 135.0;
            parts.extend([rect(x, 64.0, 12.0, 12.0, color), text(x + 18.0, 75.0, "", name)]);
        }
        for ms in (low as i32..=high as i32).map(|power| 10f64.powi(power)).filter(|&ms| length(ms) <= PLOT) {
            parts.push(rect(LEFT + length(ms), TOP - 8.0, 1.0, bottom - TOP + 4.0, "#c8c2d3"));
            parts.push(text(
                LEFT + length(ms),
                bottom + 14.0,
                r#"text-anchor="middle""#,
                &format!("{ms} ms"),
            ));
        }
        for (index, (label, values)) in self.groups.iter().enumerate() {
            let top = TOP + index as f64 * pitch;
            parts.push(text(LEFT - 10.0, top + (pitch - GAP) / 2.0 + 4.0, r#"text-anchor="end""#, label));
            for (row, (&ms, color)) in
                values.iter().zip(COLORS).enumerate().filter(|(_, (ms, _))| !ms.is_nan())
            {
                let y = top + row as f64 * BAR;
                parts.extend([
                    rect(LEFT, y, length(ms), BAR - 2.0, color),
                    text(LEFT + length(ms) + 6.0, y + 13.0, "", &figure(ms)),
                ]);
            }
        }
        parts.join("\n") + "\n</svg>\n"
    }
}

fn rect(x: f64, y: f64, width: f64, height: f64, color: &str) -> String {
    format!(r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{color}"/>"#)
}

fn text(x: f64, y: f64, style: &str, words: &str) -> String {
    format!(
        r#"<text x="{x:.1}" y="{y:.1}" {style}>{}</text>"#,
        words.replace('&', "&amp;").replace('<', "&lt;")
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_times_the_time_is_one_step_longer_and_names_stay_text() {
        let groups = vec![("a".to_owned(), vec![1.0, 10.0, 100.0])];
        let svg = Chart { title: "t", subtitle: "<b>&", series: &["x", "y", "z"], groups }.to_svg();
        assert!(
            ["206.7", "413.3", "620.0"].iter().all(|width| svg.contains(&format!(r#"width="{width}""#))),
            "{svg}"
        );
        assert!(svg.contains("&lt;b>&amp;"));
    }
}
