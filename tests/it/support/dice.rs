use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use fray::dice::{Random, Roller};

/// Dice that show the faces they were given, then seeded ones. Clones share the faces, so they outlast a restart.
#[derive(Clone)]
pub struct Script {
    faces: Rc<RefCell<VecDeque<u16>>>,
    otherwise: Rc<RefCell<Random>>,
}

impl Script {
    pub fn new() -> Self {
        Self {
            faces: Rc::default(),
            otherwise: Rc::new(RefCell::new(Random::new(Some(1)))),
        }
    }

    pub fn push(&self, faces: impl IntoIterator<Item = u16>) {
        self.faces.borrow_mut().extend(faces);
    }

    /// The faces that have yet to be rolled.
    pub fn left(&self) -> Vec<u16> {
        self.faces.borrow().iter().copied().collect()
    }
}

impl Roller for Script {
    fn die(&mut self, sides: u16) -> u16 {
        let face = self
            .faces
            .borrow_mut()
            .pop_front()
            .unwrap_or_else(|| self.otherwise.borrow_mut().die(sides));
        assert!(
            (1..=sides).contains(&face),
            "the next scripted face is {face}, but the die is a d{sides}"
        );
        face
    }
}
