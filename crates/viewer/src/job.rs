//! Work that must not freeze the window.

use std::{
    sync::mpsc::{self, Receiver, TryRecvError},
    thread,
};

use eframe::egui::Context;

pub type Outcome<T> = Result<T, String>;

/// At most one piece of work on another thread. Starting another drops the result of the last.
pub struct Job<T>(Option<Receiver<Outcome<T>>>);

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(&mut self, window: &Context, work: impl FnOnce() -> Outcome<T> + Send + 'static) {
        let ((sender, receiver), window) = (mpsc::channel(), window.clone());
        thread::spawn(move || {
            _ = sender.send(work());
            window.request_repaint();
        });
        self.0 = Some(receiver);
    }

    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// The result, once, when it is there.
    pub fn take(&mut self) -> Option<Outcome<T>> {
        let result = match self.0.as_ref()?.try_recv() {
            Err(TryRecvError::Empty) => return None,
            result => {
                result.unwrap_or_else(|_| Err("the work stopped short, which is a bug in Riser".into()))
            }
        };
        self.0 = None;
        Some(result)
    }
}
