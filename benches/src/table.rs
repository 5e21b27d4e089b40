//! Results as text for people.

use comfy_table::presets::ASCII_MARKDOWN;
use comfy_table::{CellAlignment, Table};

use crate::report::Report;

/// Returns a Markdown table whose columns line up, all but the first to the right.
pub fn table(heading: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(ASCII_MARKDOWN).set_header(heading).add_rows(rows);
    for column in table.column_iter_mut().skip(1) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    table.to_string()
}

/// Formats a number to three figures.
pub fn figure(value: f64) -> String {
    let decimals = [100.0, 10.0, 1.0].into_iter().position(|least| value >= least).unwrap_or(3);
    format!("{value:.decimals$}")
}

pub fn grouped(count: usize) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

pub fn mebibytes(bytes: f64) -> String {
    format!("{:.0}", bytes / f64::from(1 << 20))
}

pub fn describe(reports: &[Report]) -> String {
    let Some(first) = reports.first() else { return String::new() };
    let section = |names: &[&str], cells: &dyn Fn(&Report) -> Vec<String>| {
        let rows = reports.iter().map(|report| [vec![report.scene.clone()], cells(report)].concat());
        table(names, rows)
    };
    let times = section(
        &["ms", "count", "CPU p50", "p99", "worst", "frame p50", "p99", "worst", "GPU p50", "all threads"],
        &|report| {
            let ranks = [report.cpu_ms, report.frame_ms]
                .into_iter()
                .flat_map(|times| [times.p50, times.p99, times.worst].map(figure));
            let gpu = report.gpu_ms.map_or("-".to_owned(), |times| figure(times.p50));
            [grouped(report.count)]
                .into_iter()
                .chain(ranks)
                .chain([gpu, figure(report.all_threads_ms)])
                .collect()
        },
    );
    let costs = section(
        &[
            "mean ms",
            "fill",
            "sort",
            "upload",
            "these three",
            "submit",
            "wait",
            "calls",
            "bytes sent",
            "peak MiB",
            "first frame",
        ],
        &|report| {
            let phases = report.phases_ms;
            let rest = [
                report.draw_calls.to_string(),
                grouped(report.uploaded_bytes as usize),
                mebibytes(report.peak_memory_bytes as f64),
                figure(report.first_frame_ms),
            ];
            [
                phases.fill,
                phases.sort,
                phases.upload,
                phases.fill + phases.sort + phases.upload,
                phases.submit,
                phases.wait,
            ]
            .map(figure)
            .into_iter()
            .chain(rest)
            .collect()
        },
    );
    let caution = match first.backend.as_str() {
        "noop" => "\nNothing was drawn: these are the engine's and wgpu's times, without a driver's.",
        _ if first.software => {
            "\nThis adapter draws on the CPU, so only the CPU columns say anything about a real GPU."
        }
        _ => "",
    };
    format!("{}{caution}\n\n{times}\n\n{costs}", adapter_of(first))
}

pub fn adapter_of(report: &Report) -> String {
    format!("{} on {}, driver {}", report.adapter, report.backend, report.driver)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_short_and_columns_line_up() {
        assert_eq!([0.1234, 1.234, 12.34, 1234.5].map(figure), ["0.123", "1.23", "12.3", "1234"]);
        assert_eq!([0, 999, 1_000_000].map(grouped), ["0", "999", "1,000,000"]);
        assert_eq!(
            table(&["a", "bb"], [vec!["ccc".to_owned(), "×".to_owned()]]),
            "| a   | bb |\n|-----|----|\n| ccc |  × |"
        );
    }
}
