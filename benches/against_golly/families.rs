//! The other families, each over its folders of Golly's collection.
//!
//! A file is run for the first power of two that takes `bgolly` a second, and is left out if none does. There are over a
//! hundred, so each is timed once.

use std::{fs, path::Path, process::Command, time::Instant};

use super::{Report, Result, geometric_mean};

/// Each folder, with the algorithm that Golly has for it.
const FOLDERS: [(&str, &str); 12] = [
    ("Generations", "Generations"),
    ("Larger-than-Life", "Larger than Life"),
    ("Loops", "RuleLoader"),
    ("Margolus", "RuleLoader"),
    ("Other-Rules", "RuleLoader"),
    ("Patersons-Worms", "RuleLoader"),
    ("Self-Rep/Banks", "RuleLoader"),
    ("Self-Rep/Codd", "RuleLoader"),
    ("Self-Rep/Devore", "RuleLoader"),
    ("Self-Rep/JvN", "JvN"),
    ("Turmites", "RuleLoader"),
    ("WireWorld", "RuleLoader"),
];
const HIGHEST_POWER: u32 = 42;

pub fn compare(patterns: &Path, wanted: &str) -> Result<()> {
    for (folder, algorithm) in FOLDERS.into_iter().filter(|(folder, _)| format!("families {folder}").contains(wanted)) {
        println!("against {algorithm}, on {folder}");
        let mut files: Vec<_> = fs::read_dir(patterns.join(folder))?.flatten().map(|entry| entry.path()).collect();
        // `bgolly` opens no zips, and one of these files is for QuickLife.
        files.retain(|file| ![".zip", "b2ein"].iter().any(|part| file.to_string_lossy().contains(part)));
        files.sort();
        let rules = format!("{}/../Rules/", patterns.display());
        let ratios = files.iter().map(|file| compare_file(file, algorithm, &rules)).collect::<Result<Vec<_>>>()?;
        println!("{:<78}{:>7.2}", "geometric mean", geometric_mean(&Vec::from_iter(ratios.into_iter().flatten())));
    }
    Ok(())
}

fn compare_file(file: &Path, algorithm: &str, rules: &str) -> Result<Option<f64>> {
    let ours = |file: &Path, generations: u64| -> Result<(Report, f64)> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_beaconfall"));
        let (output, seconds) =
            timed(command.args(["life", "--json", "--generations", &generations.to_string()]).arg(file))?;
        Ok((serde_json::from_str(&output)?, seconds))
    };
    let (first, mut power) = (ours(file, 0)?.0.generation, 3);
    while power <= HIGHEST_POWER {
        let (steps, end) = ((1_u64 << power).to_string(), (first + (1 << power)).to_string());
        let golly = || {
            let mut command = Command::new("bgolly");
            command.args(["-a", algorithm, "-s", rules, "-M", "1000", "-q", "-q", "-m", &end, "-i", &steps]);
            command
        };
        let theirs = timed(golly().arg(file))?.1;
        if theirs < 1.0 {
            power += if theirs < 0.03 { 2 } else { 1 };
            continue;
        }
        let ((report, seconds), name) =
            (ours(file, 1 << power)?, file.file_name().unwrap_or_default().to_string_lossy());
        // Printing populations would slow `bgolly` on a grid, so a second run saves its result, to be counted.
        let scratch = tempfile::tempdir()?;
        let result = scratch.path().join(if algorithm == "Larger than Life" { "result.rle" } else { "result.mc" });
        timed(golly().arg("-o").args([&result, file]))?;
        let Report { population, .. } = ours(&result, 0)?.0;
        if report.population != population {
            return Err(format!("{name}: bgolly has {population} cells and we have {}", report.population).into());
        }
        println!("{name:<26.25}{steps:>14}{theirs:>17.3} s{seconds:>17.3} s{:>7.1}", theirs / seconds);
        return Ok(Some(theirs / seconds));
    }
    Ok(None)
}

fn timed(command: &mut Command) -> Result<(String, f64)> {
    let (start, output) = (Instant::now(), command.output()?);
    if !output.status.success() {
        return Err(format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok((String::from_utf8(output.stdout)?, start.elapsed().as_secs_f64()))
}
