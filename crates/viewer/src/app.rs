//! What is open, and the window's layout.

use std::path::PathBuf;

use eframe::{
    CreationContext,
    egui::{self, Context, RichText, Ui, ViewportCommand},
};

use crate::{
    data::GameData,
    job::Job,
    load::{Loaded, Options, Request, Source, Subject},
    menu::{self, Wish},
    panel::{Browser, welcome},
    screen::Screen,
    watch::Watch,
};

const DATA_KEY: &str = "game data";

/// The viewer, as an [`eframe::App`].
pub struct Viewer {
    window: Context,
    /// `None` only in tests without a GPU.
    screen: Option<Screen>,
    data: GameData,
    /// Whether the game data's dialog is open, and what has been typed in it.
    data_dialog: (bool, String),
    open: Option<(Request, Subject)>,
    browser: Option<Browser>,
    watch: Option<Watch>,
    loading: Job<Loaded>,
    saving: Job<PathBuf>,
    error: Option<String>,
    notice: Option<String>,
}

impl Viewer {
    /// A viewer that starts by opening `path`, if there is one.
    pub fn new(setup: &CreationContext, path: Option<PathBuf>) -> Self {
        setup.egui_ctx.set_theme(egui::Theme::Dark);
        setup.egui_ctx.all_styles_mut(|style| {
            style.spacing.item_spacing.y = 5.0;
            style.visuals.widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(200);
            style.visuals.weak_text_color = Some(egui::Color32::from_gray(145));
        });
        let mut viewer = Self {
            window: setup.egui_ctx.clone(),
            screen: setup.wgpu_render_state.as_ref().map(Screen::new),
            data: setup.storage.and_then(|storage| eframe::get_value(storage, DATA_KEY)).unwrap_or_default(),
            data_dialog: Default::default(),
            open: None,
            browser: None,
            watch: None,
            loading: Job::default(),
            saving: Job::default(),
            error: None,
            notice: None,
        };
        path.into_iter().for_each(|path| viewer.open(path));
        viewer
    }

    /// Starts to open a file, a folder or `ARCHIVE:inner\path`.
    pub fn open(&mut self, path: PathBuf) {
        self.open_source(Source::Path(path));
    }

    /// Starts to save the view as PNG, GIF or APNG.
    pub fn save_view(&mut self, path: PathBuf) {
        match &mut self.open {
            Some((_, Subject::Model(theater))) => self.saving.start(&self.window, theater.save(path)),
            Some((_, Subject::Level(theater))) => self.saving.start(&self.window, theater.save(path)),
            Some((_, Subject::Map(theater))) => self.saving.start(&self.window, theater.save(path)),
            _ => self.error = Some("there is no view to save".into()),
        }
    }

    /// Whether something is being loaded or saved.
    pub fn is_busy(&self) -> bool {
        self.loading.is_running() || self.saving.is_running()
    }

    fn open_source(&mut self, source: Source) {
        let rules = self.open.as_ref().map(|(request, _)| request.options.rules).unwrap_or_default();
        self.load(Request { source, options: Options { rules, ..Options::default() } });
    }

    fn load(&mut self, request: Request) {
        let data = self.data.clone();
        self.loading.start(&self.window, move || request.load(&data));
    }

    fn reload(&mut self) {
        let request = self.open.as_ref().map(|(request, _)| request.clone());
        request.into_iter().for_each(|request| self.load(request));
    }

    fn adopt(&mut self, Loaded { request, mut subject, browser, files, error }: Loaded) {
        let label = request.source.label();
        if error.is_some() && self.open.as_ref().is_some_and(|(old, _)| old.source.label() == label) {
            self.error = error;
            return;
        }
        let before = self.open.take().filter(|(old, _)| old.source.label() == label);
        match (&mut subject, before) {
            (Some(Subject::Model(new)), Some((_, Subject::Model(mut old)))) => new.inherit(&mut old),
            (Some(Subject::Level(new)), Some((_, Subject::Level(mut old)))) => new.inherit(&mut old),
            (Some(Subject::Map(new)), Some((_, Subject::Map(mut old)))) => new.inherit(&mut old),
            _ => {}
        }
        self.window.send_viewport_cmd(ViewportCommand::Title(format!(
            "{} - Riser",
            label.rsplit(['/', '\\']).next().unwrap_or_default()
        )));
        self.browser = browser.or(self.browser.take());
        let watch = Watch::new(&self.window, &files).map(|watch| watch.following(self.watch.take()));
        let unwatched =
            watch.as_ref().err().map(|error| format!("changes on disk will not be noticed: {error}"));
        (self.error, self.notice) = (error.or(unwatched), None);
        (self.open, self.watch) = (subject.map(|subject| (request, subject)), watch.ok());
    }

    fn catch_up(&mut self) {
        // Whatever was open stays, so that a broken save leaves the last good model in view.
        match self.loading.take() {
            Some(Ok(loaded)) => self.adopt(loaded),
            Some(Err(error)) => self.error = Some(error),
            None => {}
        }
        match self.saving.take() {
            Some(Ok(path)) => self.notice = Some(format!("Saved {}", path.display())),
            Some(Err(error)) => self.error = Some(error),
            None => {}
        }
        if self.watch.as_mut().is_some_and(|watch| watch.saw_a_save(&self.window)) {
            self.reload();
        }
        let dropped = self.window.input(|it| {
            it.raw.dropped_files.first().filter(|_| !it.modifiers.shift).map(|file| file.path().to_owned())
        });
        dropped.into_iter().for_each(|path| self.open(path));
    }

    fn top(&mut self, ui: &mut Ui) {
        let status = |ui: &mut Ui| {
            self.is_busy().then(|| ui.spinner());
            let text =
                self.notice.clone().or_else(|| self.open.as_ref().map(|(request, _)| request.source.label()));
            ui.add(egui::Label::new(RichText::new(text.unwrap_or_default()).weak()).truncate());
        };
        match egui::Panel::top("menu").show(ui, |ui| menu::bar(ui, status)).inner {
            Some(Wish::Open(path)) => self.open(path),
            Some(Wish::Save(path)) => self.save_view(path),
            Some(Wish::Reload) => self.reload(),
            Some(Wish::Close) => (self.open, self.browser, self.watch, self.error) = Default::default(),
            Some(Wish::GameData) => self.data_dialog.0 = true,
            None => {}
        }
        if let Some(error) = self.error.clone() {
            egui::Panel::top("error").show(ui, |ui| {
                ui.add_space(4.0);
                ui.horizontal_top(|ui| {
                    self.error.take_if(|_| ui.button("Dismiss").clicked());
                    ui.add(
                        egui::Label::new(RichText::new(error).monospace().color(ui.visuals().error_fg_color))
                            .wrap(),
                    );
                });
                ui.add_space(2.0);
            });
        }
    }

    fn body(&mut self, ui: &mut Ui) {
        let Some((Request { options, .. }, subject)) = &mut self.open else {
            let hint = |ui: &mut Ui| ui.centered_and_justified(|ui| ui.weak("Choose a file from the list."));
            let chosen = egui::CentralPanel::default()
                .show(ui, |ui| if self.browser.is_some() { (hint(ui), None).1 } else { welcome(ui) });
            return chosen.inner.into_iter().for_each(|path| self.open(path));
        };
        let before = options.clone();
        match subject {
            Subject::Model(theater) => theater.show(ui, self.screen.as_mut(), options),
            Subject::Level(theater) => theater.show(ui, self.screen.as_mut(), options),
            Subject::Map(theater) => theater.show(ui, self.screen.as_mut(), options),
            Subject::Texture(panel) => panel.show(ui),
        }
        if *options != before {
            self.reload();
        }
    }
}

impl eframe::App for Viewer {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.catch_up();
        self.top(ui);
        let listed = self
            .browser
            .as_mut()
            .and_then(|it| egui::Panel::left("files").default_size(240.0).show(ui, |ui| it.show(ui)).inner);
        listed.into_iter().for_each(|file| self.open_source(Source::Listed(file)));
        self.body(ui);

        let (before, (open, typed)) = (self.data.clone(), &mut self.data_dialog);
        self.data.edit(&self.window, open, typed);
        if self.data != before {
            self.reload();
        }
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, DATA_KEY, &self.data);
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
