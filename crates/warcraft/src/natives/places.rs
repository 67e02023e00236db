//! Locations, rects, regions and the ground.

use riser_jass::{Handle, Native, natives};

use crate::{ObjectId, Point, Rect, World, world::resource::Region};

const WALKABILITY: Handle = Handle(1);

impl World {
    fn blight_circle(&mut self, center: Point, radius: f32, blight: bool) {
        self.map.terrain.set_blight(
            Rect::around(center, radius, radius),
            |corner| corner.distance(center) <= radius,
            blight,
        );
    }

    fn blight_rect(&mut self, area: Rect, blight: bool) {
        self.map.terrain.set_blight(area, |corner| area.contains(corner), blight);
    }

    fn center_rect(&mut self, rect: Handle, on: Point) -> Option<()> {
        let rect = self.resources.get_mut::<Rect>(rect)?;
        *rect = Rect::around(on, (rect.max.x - rect.min.x) / 2.0, (rect.max.y - rect.min.y) / 2.0);
        Some(())
    }
}

fn rect(x1: f32, y1: f32, x2: f32, y2: f32) -> Rect {
    Rect::between(Point::new(x1, y1), Point::new(x2, y2))
}

pub fn natives() -> Vec<Native<World>> {
    natives! { world: World;
        Location(x: f32, y: f32) -> Point = Point::new(x, y);
        RemoveLocation(location: Handle) = world.resources.destroy::<Point>(location);
        MoveLocation(location: Handle, x: f32, y: f32) = *world.resources.get_mut(location)? = Point::new(x, y);
        GetLocationX(at: Point) -> f32 = at.x;
        GetLocationY(at: Point) -> f32 = at.y;
        GetLocationZ(at: Point) -> f32 = world.support_height(at);
        OffsetLocation(at: Point, east: f32, north: f32) -> Point = at.offset(east, north);
        DistanceBetweenPoints(a: Point, b: Point) -> f32 = a.distance(b);
        AngleBetweenPoints(a: Point, b: Point) -> f32 = a.bearing(b);
        PolarProjectionBJ(at: Point, distance: f32, degrees: f32) -> Point =
            at.offset(distance * libm::cosf(degrees.to_radians()), distance * libm::sinf(degrees.to_radians()));

        Rect(x1: f32, y1: f32, x2: f32, y2: f32) -> Rect = rect(x1, y1, x2, y2);
        RectFromLoc(a: Point, b: Point) -> Rect = Rect::between(a, b);
        RectFromCenterSizeBJ(center: Point, width: f32, height: f32) -> Rect =
            Rect::around(center, width / 2.0, height / 2.0);
        OffsetRectBJ(area: Rect, east: f32, north: f32) -> Rect =
            Rect::between(area.min.offset(east, north), area.max.offset(east, north));
        GetWorldBounds | GetEntireMapRect() -> Rect = world.terrain().bounds();
        RemoveRect(area: Handle) = world.resources.destroy::<Rect>(area);
        SetRect(area: Handle, x1: f32, y1: f32, x2: f32, y2: f32) = *world.resources.get_mut(area)? = rect(x1, y1, x2, y2);
        MoveRectTo(area: Handle, x: f32, y: f32) = world.center_rect(area, Point::new(x, y));
        MoveRectToLoc(area: Handle, on: Point) = world.center_rect(area, on);
        GetRectMinX(area: Rect) -> f32 = area.min.x;
        GetRectMinY(area: Rect) -> f32 = area.min.y;
        GetRectMaxX(area: Rect) -> f32 = area.max.x;
        GetRectMaxY(area: Rect) -> f32 = area.max.y;
        GetRectCenterX(area: Rect) -> f32 = area.center().x;
        GetRectCenterY(area: Rect) -> f32 = area.center().y;
        GetRectCenter(area: Rect) -> Point = area.center();
        GetRectWidthBJ(area: Rect) -> f32 = area.max.x - area.min.x;
        GetRectHeightBJ(area: Rect) -> f32 = area.max.y - area.min.y;
        GetRandomLocInRect(area: Rect) -> Point =
            Point::new(world.random_real(area.min.x, area.max.x), world.random_real(area.min.y, area.max.y));
        RectContainsCoords(area: Rect, x: f32, y: f32) -> bool = area.contains(Point::new(x, y));
        RectContainsLoc(area: Rect, at: Point) -> bool = area.contains(at);
        RectContainsUnit(area: Rect, unit: ObjectId) -> bool = area.contains(world.object(unit).at);
        RectContainsItem(item: ObjectId, area: Rect) -> bool = area.contains(world.object(item).at);

        CreateRegion() -> Handle = world.resources.add(Region::default());
        RemoveRegion(region: Handle) = world.resources.destroy::<Region>(region);
        RegionAddRect(region: Handle, area: Rect) = world.resources.get_mut::<Region>(region)?.0.push(area);
        IsPointInRegion(region: Handle, x: f32, y: f32) -> bool =
            world.resources.get::<Region>(region)?.contains(Point::new(x, y));
        IsLocationInRegion(region: Handle, at: Point) -> bool = world.resources.get::<Region>(region)?.contains(at);
        IsUnitInRegion(region: Handle, unit: ObjectId) -> bool =
            world.resources.get::<Region>(region)?.contains(world.object(unit).at);

        GetTerrainCliffLevel(x: f32, y: f32) -> i32 = world.terrain().nearest(Point::new(x, y)).cliff_level.into();
        GetTerrainCliffLevelBJ(at: Point) -> i32 = world.terrain().nearest(at).cliff_level.into();
        // Despite its name, this is true where the way is blocked.
        IsTerrainPathable(x: f32, y: f32, sort: Handle) -> bool =
            sort == WALKABILITY && !world.pathing().is_walkable(Point::new(x, y));
        IsTerrainPathableBJ(at: Point, sort: Handle) -> bool = sort == WALKABILITY && !world.pathing().is_walkable(at);
        SetTerrainPathable(x: f32, y: f32, sort: Handle, open: bool) =
            (sort == WALKABILITY).then(|| world.map.pathing.set_ground(Point::new(x, y), open));
        SetTerrainPathableBJ(at: Point, sort: Handle, open: bool) =
            (sort == WALKABILITY).then(|| world.map.pathing.set_ground(at, open));

        IsPointBlighted(x: f32, y: f32) -> bool = world.terrain().nearest(Point::new(x, y)).blight;
        IsPointBlightedBJ(at: Point) -> bool = world.terrain().nearest(at).blight;
        SetBlight(_: Handle, x: f32, y: f32, radius: f32, on: bool) = world.blight_circle(Point::new(x, y), radius, on);
        SetBlightLoc(_: Handle, at: Point, radius: f32, on: bool) = world.blight_circle(at, radius, on);
        SetBlightRadiusLocBJ(on: bool, _: Handle, at: Point, radius: f32) = world.blight_circle(at, radius, on);
        SetBlightPoint(_: Handle, x: f32, y: f32, on: bool) = world.blight_rect(Rect::around(Point::new(x, y), 64.0, 64.0), on);
        SetBlightRect(_: Handle, area: Rect, on: bool) = world.blight_rect(area, on);
        SetBlightRectBJ(on: bool, _: Handle, area: Rect) = world.blight_rect(area, on);
    }
}
