use std::{
    collections::HashMap,
    fs,
    hint::black_box,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result};
use rayon::prelude::*;
use riser::{
    Format, ModelFile, Moment, Renderer, Shot, Viewpoint, assets::SearchPath, glam::Vec3, play::Rules,
    raster::Samples,
};

struct Job {
    model: PathBuf,
    /// The first folder of its path, which its textures' names start from.
    data: PathBuf,
    shot: Shot,
}

pub fn run(folder: &Path, table: &Path) -> Result<()> {
    let text = fs::read_to_string(table)?;
    let (head, rows) = text.split_once('\n').context("the table is empty")?;
    let jobs = rows
        .lines()
        .map(|row| Job::new(folder, &head.split('\t').zip(row.split('\t')).collect()))
        .collect::<Result<Vec<_>>>()?;
    let report = |way: &str, time: Duration| {
        println!("thumbnails, {way}\t{:.0}\tpictures a second", jobs.len() as f64 / time.as_secs_f64());
    };

    for threads in [1, rayon::current_num_threads()] {
        let mut renderer = Renderer::new(Samples::ONE, threads);
        let time = super::median(|| jobs.iter().try_for_each(|job| job.draw(&mut renderer)))?;
        report(&format!("one at a time on {threads} threads"), time);
    }
    let renderer = || Renderer::new(Samples::ONE, 1);
    report(
        "side by side",
        super::median(|| jobs.par_iter().try_for_each_init(renderer, |renderer, job| job.draw(renderer)))?,
    );
    Ok(())
}

impl Job {
    fn new(folder: &Path, row: &HashMap<&str, &str>) -> Result<Self> {
        let cell = |column| row.get(column).copied().with_context(|| format!("there is no column {column}"));
        let time = |column| anyhow::Ok(Duration::from_millis(cell(column)?.parse()?));
        let point = |column| {
            anyhow::Ok(Vec3::from_slice(
                &cell(column)?.split(',').map(str::parse).collect::<Result<Vec<_>, _>>()?,
            ))
        };
        let moment = Moment {
            sequence: Some(cell("sequence")?.into()),
            time: Some(time("time_ms")? - time("sequence_start_ms")?),
            global_time: Some(time("global_clock_ms")?),
            rules: Rules::OPENWCIII,
            ..Moment::default()
        };
        let viewpoint = Viewpoint::Placed { eye: point("eye")?, target: Some(point("target")?) };
        let model = Path::new(cell("model")?);
        let data = folder.join(model.iter().next().unwrap_or_default());
        Ok(Self {
            model: folder.join(model),
            data,
            shot: Shot { moment, viewpoint, effects: false, ..Shot::default() },
        })
    }

    /// Nothing is kept from one picture to the next, not even a folder's listing.
    fn draw(&self, renderer: &mut Renderer) -> Result<()> {
        let mut search = SearchPath::default();
        search.mount(&self.data)?;
        let (film, mut png) =
            (self.shot.film(&ModelFile::open(&search, &self.model)?, Format::Png)?, Vec::new());
        renderer.write(&film, Format::Png, &mut png, |_| {})?;
        black_box(png);
        Ok(())
    }
}
