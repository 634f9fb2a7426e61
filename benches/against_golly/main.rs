//! Runs `beaconfall life` and Golly's `bgolly` in turn on the same files, checks that their populations agree, and
//! prints how much faster ours is. Times are for the whole process, and are the median of five.
//!
//! It needs GNU `time` for the peak memory, and `timeout`. An argument picks the rows whose names contain it.

mod families;

use std::{
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const RUNS: usize = 5;
const HENSEL_RULE: &str = "B3-cnqy4cz5ey6i/S2-ci3-ak4eiqtz5ajr6cn";
/// Each has its size, without which Golly would put it in a corner of the grid.
const GLIDER: (&str, &str) = ("x = 3, y = 3", "bo$2bo$3o!");
const ACORN: (&str, &str) = ("x = 7, y = 3", "bo$3bo$2o2b3o!");
const GUN: (&str, &str) = (
    "x = 36, y = 9",
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
);
/// One core of apgsearch ran this many soups in the time that `bgolly` took for 10,000 generations of `breeder.lif`.
const APGSEARCH_SOUPS: f64 = 26_000.0;
const HASHLIFE: [&str; 4] = ["-a", "HashLife", "-M", "1000"];

/// The Life files of Golly's HashLife folder, each with the power of two that it is run for. Those keep `bgolly` busy
/// for roughly one to four seconds.
const HASHLIFE_FOLDER: [(&str, u32); 25] = [
    ("broken-lines.mc", 20),
    ("catacryst.mc", 26),
    ("demonoid-c512-hashlife-friendly.mc.gz", 16),
    ("gotts-dots.mc", 40),
    ("hashlife-oddity1.mc", 16),
    ("hashlife-oddity2.mc", 16),
    ("hexadecimal.mc.gz", 16),
    ("jagged.mc", 20),
    ("jagged2.mc", 18),
    ("linear-propagator-p237228340.mc.gz", 21),
    ("loafer-gun-p8388608-linear.mc.gz", 19),
    ("logarithmic-width.mc", 24),
    ("metacatacryst.mc", 30),
    ("metapixel-galaxy.mc.gz", 20),
    ("metapixel-p216-gun.mc.gz", 16),
    ("metapixel-parity64.mc.gz", 20),
    ("mosquito5.mc", 30),
    ("nick-gotts-1.mc", 20),
    ("nick-gotts-2.mc", 24),
    ("puzzle.mc", 20),
    ("ruler.mc", 40),
    ("totalperiodic.mc", 20),
    ("triple-Snark-wick-extruder.rle.gz", 13),
    ("unlimited-novelty.mc", 16),
    ("wedge-grow.mc", 32),
];

#[derive(serde::Deserialize)]
struct Report {
    generation: u64,
    population: u128,
}

fn main() -> Result<()> {
    let folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let bin = folders.iter().find(|folder| folder.join("bgolly").is_file()).ok_or("bgolly is not installed")?;
    let patterns = bin.canonicalize()?.join("../share/golly/Patterns");
    let wanted = env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let scratch = tempfile::tempdir()?;
    let soup = |name, rule, write_run| write_soup(scratch.path().join(name), 1024, rule, write_run);
    let small = |name: &str, rule: &str, (size, cells): (&str, &str)| -> Result<PathBuf> {
        let path = scratch.path().join(name);
        fs::write(&path, format!("{size}, rule = {rule}\n{cells}\n"))?;
        Ok(path)
    };
    let breeder = patterns.join("Life/Breeders/breeder.lif");
    let quicklife = [
        (soup("torus-soup.rle", "B3/S23:T1024,1024", counted)?, 2000),
        (soup("torus-soup-spelt-out.rle", "B3/S23:T1024,1024", spelt_out)?, 2000),
        (soup("plane-soup.rle", "B3/S23", counted)?, 2000),
        (soup("plane-soup-B3S2-i34q.rle", "B3/S2-i34q", counted)?, 2000),
        (write_soup(scratch.path().join("plane-soup-hensel.rle"), 1000, HENSEL_RULE, counted)?, 2000),
        (soup("other-soup-hexagonal.rle", "B2/S34H", counted)?, 20_000),
        (soup("other-soup-von-neumann.rle", "B13/S012V", counted)?, 1500),
        (soup("other-soup-B0.rle", "B03/S23", counted)?, 3000),
        (soup("other-soup-klein-bottle.rle", "B3/S23:K1024*,1024", counted)?, 1000),
        (small("large-torus-glider.rle", "B3/S23:T8000,8000", GLIDER)?, 5000),
        (small("large-torus-acorn.rle", "B3/S23:T8000,8000", ACORN)?, 5206),
        (small("large-grid-gun.rle", "B3/S23:P4096,4096", GUN)?, 20_000),
        (breeder.clone(), 10_000),
        (patterns.join("Life/Methuselahs/rabbits.lif"), 17_331),
    ];
    let hashlife = HASHLIFE_FOLDER.map(|(name, power)| (patterns.join("HashLife").join(name), 1 << power));
    let others = [
        (patterns.join("Non-Totalistic/infinite-binary-ruler-generator.rle"), 1 << 30),
        (write_scattered_gliders(scratch.path().join("scattered-gliders.lif"))?, 1000),
    ];
    println!(
        "{:<26}{:>14}{:>19}{:>19}{:>7}{:>8}{:>11}",
        "work", "generations", "bgolly", "beaconfall", "ratio", "memory", "auto/best"
    );
    for (title, algorithm, work) in [
        ("QuickLife", &[][..], &quicklife[..]),
        ("HashLife, on its own folder", &HASHLIFE, &hashlife),
        ("HashLife", &HASHLIFE, &others),
    ] {
        println!("against {title}");
        let work = work.iter().filter(|(file, _)| file.to_string_lossy().contains(&wanted));
        let ratios =
            work.map(|(file, generations)| compare(file, *generations, algorithm)).collect::<Result<Vec<_>>>()?;
        println!("{:<78}{:>7.2}", "geometric mean", geometric_mean(&ratios));
    }
    if "search".contains(&wanted) {
        compare_search(&breeder)?;
    }
    families::compare(&patterns, &wanted)
}

fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

/// Prints a row, and returns how many times as fast we are.
fn compare(file: &Path, generations: u64, algorithm: &[&str]) -> Result<f64> {
    let (path, steps) = (file.to_str().ok_or("the path is not UTF-8")?, generations.to_string());
    let ours = |engine| {
        vec![env!("CARGO_BIN_EXE_beaconfall"), "life", "--json", "--generations", &steps, "--engine", engine, path]
    };
    let (report, our_memory) = output_and_megabytes(&ours("auto"))?;
    let Report { generation, population: ours_counted } = serde_json::from_str(&report)?;
    // bgolly runs up to a generation, and a file need not start at 0.
    let end = generation.to_string();
    let golly = |quiet: &[&'static str]| [&["bgolly"], algorithm, quiet, &["-m", &end, "-i", &steps, path]].concat();

    // Unless it is quietened, bgolly ends with a line like "2,000: 36,512".
    let (listing, their_memory) = output_and_megabytes(&golly(&[]))?;
    let population = listing.split_whitespace().last().unwrap_or_default().replace(',', "").parse::<u128>()?;
    if ours_counted != population {
        return Err(format!("{path}: bgolly has {population} cells and we have {ours_counted}").into());
    }

    let [theirs, automatic] = medians([&golly(&["-q", "-q"]), &ours("auto")])?;
    // An engine that refuses the work, or is not done in twice the time, is not the better one.
    let limit = format!("{}", 2.0 * automatic + 0.05);
    let forced = |engine| match seconds(&[&["timeout", &limit][..], &ours(engine)].concat()) {
        Ok(_) => medians([&ours(engine)]).map(|[time]| time),
        Err(_) => Ok(f64::INFINITY),
    };
    let best = forced("direct")?.min(forced("hashlife")?);
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let (ratio, memory) = (theirs / automatic, our_memory / their_memory);
    println!(
        "{name:<26.25}{generations:>14}{theirs:>9.3} s{their_memory:>5.0} MB{automatic:>9.3} s{our_memory:>5.0} MB\
         {ratio:>7.1}{memory:>8.2}{:>11.2}",
        automatic / best
    );
    Ok(ratio)
}

/// Uses `bgolly` as a yardstick for the machine, since apgsearch itself is not packaged.
fn compare_search(breeder: &Path) -> Result<()> {
    const SOUPS: u32 = 50_000;
    let (path, soups) = (breeder.to_str().ok_or("the path is not UTF-8")?, SOUPS.to_string());
    let search = [env!("CARGO_BIN_EXE_beaconfall"), "search", "--seed", "1", "--soups", &soups];
    let [yardstick, ours] = medians([&["bgolly", "-q", "-q", "-m", "10000", "-i", "10000", path], &search])?;
    let (rate, cores) = (f64::from(SOUPS) / ours, std::thread::available_parallelism()?.get());
    let ratio = rate * yardstick / (APGSEARCH_SOUPS * cores as f64);
    println!("search: {rate:.0} soups a second, {:.0} in bgolly's {yardstick:.3} s", rate * yardstick);
    println!("that is {ratio:.2} times apgsearch on {cores} cores");
    Ok(())
}

fn output_and_megabytes(command: &[&str]) -> Result<(String, f64)> {
    let output = Command::new("time").args(["-f", "%M"]).args(command).output()?;
    let errors = String::from_utf8(output.stderr)?;
    let kilobytes = errors.trim().parse::<f64>().map_err(|_| format!("{command:?} failed: {errors}"))?;
    Ok((String::from_utf8(output.stdout)?, kilobytes / 1024.0))
}

fn seconds(command: &[&str]) -> Result<f64> {
    let start = Instant::now();
    let output = Command::new(command[0]).args(&command[1..]).output()?;
    if !output.status.success() {
        return Err(format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(start.elapsed().as_secs_f64())
}

/// The commands take turns, so that a change in the machine's load falls on all of them.
fn medians<const N: usize>(commands: [&[&str]; N]) -> Result<[f64; N]> {
    let mut times = [[0.0; RUNS]; N];
    for run in 0..RUNS {
        for (times, command) in times.iter_mut().zip(commands) {
            times[run] = seconds(command)?;
        }
    }
    Ok(times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[RUNS / 2]
    }))
}

fn counted(run: &[char]) -> String {
    if run.len() == 1 { spelt_out(run) } else { format!("{}{}", run.len(), run[0]) }
}

/// Writes one letter for each cell, as a short script would.
fn spelt_out(run: &[char]) -> String {
    run.iter().collect()
}

fn write_soup(path: PathBuf, side: usize, rule: &str, write_run: fn(&[char]) -> String) -> Result<PathBuf> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut text = format!("x = {side}, y = {side}, rule = {rule}\n");
    for row in 1..=side {
        let cells: Vec<char> = (0..side).map(|_| if rng.random_bool(0.37) { 'o' } else { 'b' }).collect();
        text.extend(cells.chunk_by(|a, b| a == b).map(write_run));
        text += if row == side { "!\n" } else { "$\n" };
    }
    fs::write(&path, text)?;
    Ok(path)
}

/// Writes 20,000 gliders that fly every way, over a square of 100,000 cells a side.
fn write_scattered_gliders(path: PathBuf) -> Result<PathBuf> {
    let (mut rng, mut text) = (Xoshiro256PlusPlus::seed_from_u64(1), "#Life 1.06\n".to_owned());
    for _ in 0..20_000 {
        let [x, y] = [(); 2].map(|()| rng.random_range(0..100_000));
        let [across, down] = [(); 2].map(|()| if rng.random() { 1 } else { -1 });
        text.extend(
            [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(dx, dy)| format!("{} {}\n", x + across * dx, y + down * dy)),
        );
    }
    fs::write(&path, text)?;
    Ok(path)
}
