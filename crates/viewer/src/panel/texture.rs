use eframe::egui::{self, Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, pos2, vec2};
use riser::{
    assets::{Opened, Texture},
    frame::Image,
};

#[derive(Clone, Copy, PartialEq)]
enum Channels {
    Both,
    Color,
    Alpha,
}

pub struct TexturePanel {
    image: Image,
    caption: String,
    channels: Channels,
    uploaded: Option<(Channels, TextureHandle)>,
}

impl TexturePanel {
    pub fn new(file: &Opened) -> Result<Self, riser::Error> {
        let image = riser::decode_texture(file)?;
        let caption =
            Texture::parse(&file.bytes).map(|texture| texture.info().to_string()).unwrap_or_default();
        Ok(Self { image, caption, channels: Channels::Both, uploaded: None })
    }

    pub fn show(&mut self, ui: &mut Ui) {
        egui::Panel::bottom("texture").show(ui, |ui| {
            ui.horizontal(|ui| {
                for (channels, label) in [
                    (Channels::Both, "Colour and alpha"),
                    (Channels::Color, "Colour"),
                    (Channels::Alpha, "Alpha"),
                ] {
                    ui.selectable_value(&mut self.channels, channels, label);
                }
                ui.separator();
                ui.label(&self.caption);
            });
        });
        let handle = self
            .uploaded
            .take()
            .filter(|(shown, _)| *shown == self.channels)
            .map_or_else(|| self.upload(ui), |(_, it)| it);
        egui::CentralPanel::default().show(ui, |ui| {
            let room = ui.available_rect_before_wrap().shrink(12.0);
            let area = Rect::from_center_size(
                room.center(),
                handle.resolution_vec2() * (room.size() / handle.resolution_vec2()).min_elem(),
            );
            checkerboard(ui, area);
            ui.painter().image(
                handle.id(),
                area,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        });
        self.uploaded = Some((self.channels, handle));
    }

    fn upload(&self, ui: &Ui) -> TextureHandle {
        let mut image = self.image.clone();
        while image.size().width().max(image.size().height()) as usize > ui.input(|it| it.max_texture_side) {
            image = image.halved();
        }
        let pixels = image.pixels().iter().map(|&[red, green, blue, alpha]| match self.channels {
            Channels::Both => Color32::from_rgba_unmultiplied(red, green, blue, alpha),
            Channels::Color => Color32::from_rgb(red, green, blue),
            Channels::Alpha => Color32::from_gray(alpha),
        });
        let picture = ColorImage::new(
            [image.size().width(), image.size().height()].map(|side| side as usize),
            pixels.collect(),
        );
        ui.ctx().load_texture(
            "texture",
            picture,
            TextureOptions { magnification: egui::TextureFilter::Nearest, ..TextureOptions::LINEAR },
        )
    }
}

fn checkerboard(ui: &Ui, area: Rect) {
    const SQUARE: f32 = 16.0;
    let (painter, squares) = (ui.painter_at(area), (area.size() / SQUARE).ceil());
    for (column, row) in
        (0..squares.x as u32).flat_map(|column| (0..squares.y as u32).map(move |row| (column, row)))
    {
        let square =
            Rect::from_min_size(area.min + vec2(column as f32, row as f32) * SQUARE, vec2(SQUARE, SQUARE));
        painter.rect_filled(square, 0.0, Color32::from_gray(if (column + row) % 2 == 0 { 70 } else { 95 }));
    }
}
