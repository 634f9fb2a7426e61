//! Runs `beaconfall life` and Golly's `bgolly` in turn on the same files, checks that their populations agree, and
//! prints how much faster ours is. Times are for the whole process, and are the median of five.

use std::{
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, Instant},
};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const RUNS: usize = 5;
const SOUP_SIDE: usize = 1024;

fn main() -> Result<()> {
    let folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let bin = folders.iter().find(|folder| folder.join("bgolly").is_file()).ok_or("bgolly is not installed")?;
    let patterns = bin.canonicalize()?.join("../share/golly/Patterns/Life");
    let scratch = tempfile::tempdir()?;
    let work = [
        ("1024x1024 torus soup", write_soup(scratch.path(), "torus.rle", "B3/S23:T1024,1024")?, 2000),
        ("the same on the plane", write_soup(scratch.path(), "plane.rle", "B3/S23")?, 2000),
        ("breeder.lif", patterns.join("Breeders/breeder.lif"), 10_000),
        ("rabbits.lif", patterns.join("Methuselahs/rabbits.lif"), 17_331),
    ];
    println!(
        "{:<24}{:>12}{:>12}{:>12}{:>12}{:>9}",
        "work", "generations", "population", "bgolly", "beaconfall", "ratio"
    );
    for (name, file, generations) in work {
        compare(name, &file, &generations.to_string())?;
    }
    Ok(())
}

fn compare(name: &str, file: &Path, generations: &str) -> Result<()> {
    let golly =
        |quiet: &[&str]| run(Command::new("bgolly").args(quiet).args(["-m", generations, "-i", generations]).arg(file));
    let ours = || {
        run(Command::new(env!("CARGO_BIN_EXE_beaconfall"))
            .args(["life", "--json", "--generations", generations])
            .arg(file))
    };

    // Unless it is quietened, bgolly ends with a line like "2,000: 36,512".
    let theirs: u64 = golly(&[])?.0.split_whitespace().last().unwrap_or_default().replace(',', "").parse()?;
    let report: serde_json::Value = serde_json::from_str(&ours()?.0)?;
    if report["population"] != theirs {
        return Err(format!("{name}: bgolly has {theirs} cells and we have {}", report["population"]).into());
    }

    let (mut their_times, mut our_times) = (Vec::new(), Vec::new());
    for _ in 0..RUNS {
        their_times.push(golly(&["-q", "-q"])?.1);
        our_times.push(ours()?.1);
    }
    let (their_time, our_time) = (median(their_times), median(our_times));
    let ratio = their_time / our_time;
    println!("{name:<24}{generations:>12}{theirs:>12}{their_time:>10.3} s{our_time:>10.3} s{ratio:>9.1}");
    Ok(())
}

fn run(command: &mut Command) -> Result<(String, Duration)> {
    let start = Instant::now();
    let output = command.output()?;
    if !output.status.success() {
        return Err(format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok((String::from_utf8(output.stdout)?, start.elapsed()))
}

fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64()
}

fn write_soup(folder: &Path, name: &str, rule: &str) -> Result<PathBuf> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut text = format!("x = {SOUP_SIDE}, y = {SOUP_SIDE}, rule = {rule}\n");
    for row in 1..=SOUP_SIDE {
        let cells: Vec<char> = (0..SOUP_SIDE).map(|_| if rng.random_bool(0.37) { 'o' } else { 'b' }).collect();
        for run in cells.chunk_by(|a, b| a == b) {
            text += &if run.len() == 1 { run[0].to_string() } else { format!("{}{}", run.len(), run[0]) };
        }
        text += if row == SOUP_SIDE { "!\n" } else { "$\n" };
    }
    fs::write(folder.join(name), text)?;
    Ok(folder.join(name))
}
