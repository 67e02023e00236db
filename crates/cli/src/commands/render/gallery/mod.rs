//! The page that lists a batch's pictures. It needs no server and loads nothing but them.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use maud::{Markup, PreEscaped, html};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use riser::{
    Shot,
    assets::SearchPath,
    check::{Checker, Finding, Options, Severity},
    frame::Size,
    mdx::Document,
};

use super::subject::Drawn;
use crate::{
    batch::Input,
    commands::{info::in_words, write},
    console::counted,
};

/// How each of our pages starts.
const HEAD: &str = r#"<!DOCTYPE html><meta charset="utf-8"><meta name="generator" content="Riser">"#;

const URL_SEGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

pub struct Gallery {
    page: PathBuf,
    size: Size,
    checker: Checker,
}

impl Gallery {
    /// Refuses a folder that holds someone else's page, before any picture is drawn.
    pub fn new(folder: &Path, shot: &Shot) -> Result<Self> {
        let (page, mut head) = (folder.join("index.html"), Vec::new());
        if let Ok(file) = File::open(&page) {
            file.take(HEAD.len() as u64).read_to_end(&mut head)?;
        }
        ensure!(
            HEAD.as_bytes().starts_with(&head),
            "{} exists and was not written by Riser; choose another folder with -o",
            page.display()
        );
        let options = Options { rules: shot.moment.rules, ..Options::default() };
        Ok(Self { page, size: shot.size, checker: Checker::new(options) })
    }

    /// What the page says about one input.
    pub fn card(&self, input: &Input, search: &SearchPath, picture: &Path, drawn: &Result<Drawn>) -> Markup {
        let file = input.read(search).ok().filter(|_| drawn.is_ok());
        let model = file.as_ref().and_then(|file| Some((file, Document::read(&file.bytes).ok()?.document)));
        let findings =
            model.as_ref().map(|(file, _)| self.checker.check_file(file).findings).unwrap_or_default();
        let worst =
            if drawn.is_ok() { findings.iter().map(Finding::severity).max() } else { Some(Severity::Error) };
        let (name, link) = (input.relative(), self.link(picture));
        let (width, height) = (self.size.width(), self.size.height());
        html! {
            article data-rank=(worst.map_or(0, |it| it as u8)) {
                @if let Err(error) = drawn {
                    p.failure { (error) }
                } @else {
                    a href=(link) { img src=(link) loading="lazy" alt="Its picture" width=(width) height=(height); }
                }
                h2 { (name.file_name().unwrap_or_default().display()) }
                p.folder { (name.parent().unwrap_or(&name).display()) }
                @if let Some((_, document)) = &model { (contents(document)) }
                @if !findings.is_empty() { (list(&findings)) }
                @if let Some(warnings) = drawn.iter().map(|it| &it.report.warnings).find(|it| !it.is_empty()) {
                    details {
                        summary { (counted(warnings.len(), "remark")) " from drawing" }
                        ul { @for warning in warnings { li { (warning) " " } } }
                    }
                }
            }
        }
    }

    pub fn write(&self, title: &str, cards: &[Markup]) -> Result<()> {
        let page = html! {
            (PreEscaped(HEAD))
            meta name="viewport" content="width=device-width";
            title { (title) }
            style { (PreEscaped(include_str!("page.css"))) }
            header {
                h1 { (title) }
                input #query type="search" placeholder="Search names, sequences and findings" aria-label="Search" autofocus;
                select #rank aria-label="Findings" {
                    option value="0" { "All models" }
                    @for severity in [Severity::Warning, Severity::Severe, Severity::Error] {
                        option value=(severity as u8) { "At least " (severity) }
                    }
                }
                output #count { (counted(cards.len(), "model")) }
            }
            main { @for card in cards { (card) "\n" } }
            script { (PreEscaped(include_str!("page.js"))) }
        };
        write(&self.page, |out| out.write_all(page.into_string().as_bytes()))
    }

    fn link(&self, picture: &Path) -> String {
        let below =
            self.page.parent().and_then(|folder| picture.strip_prefix(folder).ok()).unwrap_or(picture);
        let segments =
            below.iter().map(|part| percent_encode(part.as_encoded_bytes(), URL_SEGMENT).to_string());
        segments.collect::<Vec<_>>().join("/")
    }
}

fn contents(document: &Document) -> Markup {
    let counts = document.counts();
    html! {
        p { (counted(counts.triangles, "triangle")) ", " (counted(counts.bones, "bone")) }
        details {
            summary { (counted(counts.sequences, "sequence")) }
            ul { @for sequence in &document.sequences { li { (sequence.name) " " } } }
        }
        details {
            summary { "Counts" }
            ul {
                @for (name, count) in counts.entries().filter(|&(_, count)| count > 0) {
                    li { (count) " " (in_words(name)) " " }
                }
            }
        }
    }
}

/// The findings, which come worst first.
fn list(findings: &[Finding]) -> Markup {
    html! {
        details {
            summary class=(findings[0].severity()) { (counted(findings.len(), "finding")) }
            ul {
                @for finding in findings {
                    li title=(finding.code.rule().repair) {
                        b class=(finding.severity()) { (finding.severity()) " " (finding.code) " " }
                        @if !finding.object.is_empty() { (finding.object) ": " }
                        (finding.message) " "
                    }
                }
            }
        }
    }
}
