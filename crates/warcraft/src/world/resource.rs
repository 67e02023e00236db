//! What a script's handles stand for.

use std::time::Duration;

use riser_jass::{Function, Handle};

use super::trigger::{Test, Trigger};
use crate::{ObjectId, Player, Point, Rect, Time};

/// Where the game's handle ids begin. Players come first.
const FIRST_HANDLE: u32 = 0x10_0000;

#[derive(Clone, Default)]
pub struct Timer {
    pub timeout: Duration,
    pub periodic: bool,
    pub callback: Option<Function>,
    /// When it runs out, if it is running.
    pub due: Option<Time>,
    /// What is left while it is not running.
    pub left: Duration,
    /// Tells the present start from earlier ones that are still on the agenda.
    pub generation: u32,
}

#[derive(Clone, Default)]
pub struct Sound {
    pub file: String,
    pub length: Duration,
    pub at: Option<Point>,
    pub ends: Time,
}

/// The members of a group or a force.
#[derive(Clone, Default)]
pub struct Set(pub Vec<Handle>);

#[derive(Clone, Default)]
pub struct Region(pub Vec<Rect>);

impl Region {
    pub fn contains(&self, point: Point) -> bool {
        self.0.iter().any(|rect| rect.contains(point))
    }
}

/// Something that a handle can stand for.
pub trait Stored: Sized {
    fn wrap(self) -> Resource;
    fn inside(resource: &Resource) -> Option<&Self>;
    fn inside_mut(resource: &mut Resource) -> Option<&mut Self>;
}

macro_rules! resources {
    ($($name:ident($holder:ty),)*) => {
        #[derive(Clone)]
        pub enum Resource {
            /// Destroyed, or never more than an identity.
            Nothing,
            $($name($holder),)*
        }

        $(impl Stored for $name {
            fn wrap(self) -> Resource {
                Resource::$name(self.into())
            }

            fn inside(resource: &Resource) -> Option<&Self> {
                if let Resource::$name(inner) = resource { Some(inner) } else { None }
            }

            fn inside_mut(resource: &mut Resource) -> Option<&mut Self> {
                if let Resource::$name(inner) = resource { Some(inner) } else { None }
            }
        })*
    };
}

resources! {
    Player(Player),
    ObjectId(ObjectId),
    Point(Point),
    Rect(Rect),
    Region(Region),
    Set(Set),
    Test(Test),
    Trigger(Box<Trigger>),
    Timer(Box<Timer>),
    Sound(Box<Sound>),
}

/// Ids are never reused, so a stale handle finds nothing.
#[derive(Clone)]
pub struct Resources(Vec<Resource>);

impl Default for Resources {
    fn default() -> Self {
        Self((0..Player::SLOTS).map(|number| Player(number).wrap()).collect())
    }
}

impl Player {
    pub(crate) fn handle(self) -> Handle {
        Handle(FIRST_HANDLE + u32::from(self.0))
    }
}

impl Resources {
    /// How many handles have ever been given out.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn add(&mut self, value: impl Stored) -> Handle {
        self.push(value.wrap())
    }

    pub fn token(&mut self) -> Handle {
        self.push(Resource::Nothing)
    }

    pub fn get<T: Stored>(&self, handle: Handle) -> Option<&T> {
        T::inside(self.0.get(index(handle))?)
    }

    pub fn get_mut<T: Stored>(&mut self, handle: Handle) -> Option<&mut T> {
        T::inside_mut(self.0.get_mut(index(handle))?)
    }

    pub fn destroy<T: Stored>(&mut self, handle: Handle) {
        if self.get::<T>(handle).is_some() {
            self.0[index(handle)] = Resource::Nothing;
        }
    }

    pub fn all<T: Stored + 'static>(&self) -> impl Iterator<Item = (Handle, &T)> {
        self.0
            .iter()
            .zip(FIRST_HANDLE..)
            .filter_map(|(resource, id)| Some((Handle(id), T::inside(resource)?)))
    }

    fn push(&mut self, resource: Resource) -> Handle {
        self.0.push(resource);
        Handle(FIRST_HANDLE + self.0.len() as u32 - 1)
    }
}

fn index(handle: Handle) -> usize {
    handle.0.wrapping_sub(FIRST_HANDLE) as usize
}
