"""Ray diagrams: an image in a mirror or lens, and a ray through a slab or prism of glass."""

import math
from typing import Literal, Self

from pydantic import Field, model_validator

from .canvas import Canvas, polar, unit
from .spec import Spec, Words, figures

WIDTH_PT, TALLEST_PT, APERTURE_PT, BULGE_PT = 200, 30, 40, 4
LENS_MARKS = {"2F₁": -2, "F₁": -1, "F₂": 1, "2F₂": 2}  # in focal lengths
NEAREST_TO_FOCUS = 0.25  # in focal lengths; any nearer, and the image is off the page
RED_INDEX, VIOLET_INDEX, GLASS_INDEX = 1.42, 1.58, 1.5  # spread wide, so that the two colours can be told apart


def ray(canvas: Canvas, start: complex, end: complex) -> None:
    canvas.line(start, end, width=0.7)
    canvas.arrow(start, start + (end - start) * 0.55)


class RayDiagram(Spec):
    title = "Ray diagram of a mirror or lens"
    example = {"device": "convex lens", "distance": 1.6}

    device: Literal["concave mirror", "convex mirror", "convex lens", "concave lens"] = Field(
        description="Concave mirror, convex mirror, convex lens or concave lens, in small letters."
    )
    distance: float = Field(ge=0.3, le=4, title="The object's distance, in focal lengths")
    rays: bool = Field(default=True, title="Show the rays and the image")

    @property
    def is_mirror(self) -> bool:
        return self.device.endswith("mirror")

    @property
    def power(self) -> int:
        """1 if it brings rays together, and -1 if it spreads them."""
        return 1 if self.device in ("concave mirror", "convex lens") else -1

    @property
    def magnification(self) -> float:
        return self.power / (self.power - self.distance)

    @model_validator(mode="after")
    def _image_is_on_the_page(self) -> Self:
        if self.rays and abs(self.power - self.distance) < NEAREST_TO_FOCUS:
            raise ValueError("So near the focus, the image is too far away to draw. Move the object.")
        return self

    def draw(self, canvas: Canvas, zoom: float) -> None:
        onward = -1 if self.is_mirror else 1
        size = self.magnification if self.rays else 1
        image_at = -onward * size * self.distance if self.rays else 0
        marks = {"F": -self.power, "C": -2 * self.power} if self.is_mirror else LENS_MARKS
        places = [0, -self.distance, image_at, *marks.values()]
        focal = WIDTH_PT * zoom / max(4, max(places) - min(places))
        height = TALLEST_PT / max(1.3, abs(size))
        canvas.line(min(places) * focal - 16, max(places) * focal + 22, width=0.5)
        self._draw_device(canvas)
        tip = complex(-self.distance * focal, height)
        canvas.arrow(tip.real, tip, width=1.4)
        canvas.beside("A", tip, 1j, 9)
        canvas.beside("B", tip.real, -1 - 1j, 9)
        for name, place in marks.items():
            canvas.dot(place * focal)
            canvas.beside(name, place * focal, -1j, 9)
        canvas.beside("P" if self.is_mirror else "O", BULGE_PT, 1 - 1j, 9)
        if self.rays:
            self._draw_image(canvas, tip, complex(image_at * focal, size * height))

    def _surface(self, height: float) -> complex:
        """Where a ray at that height is turned."""
        bulge = -self.power * BULGE_PT * (height / APERTURE_PT) ** 2
        return complex(bulge if self.is_mirror else 0, height)

    def _draw_device(self, canvas: Canvas) -> None:
        heights = range(-APERTURE_PT, APERTURE_PT + 1, 5)
        if self.is_mirror:
            canvas.line(*map(self._surface, heights), width=1.3)
            for point in map(self._surface, heights):
                canvas.line(point, point + 3 + 2.5j, width=0.5)
            return
        middle = BULGE_PT if self.power > 0 else 1.5
        face = [complex(middle - self.power * BULGE_PT * (y / APERTURE_PT) ** 2, y) for y in heights]
        canvas.line(*face, *(-point for point in face), face[0])

    def _draw_image(self, canvas: Canvas, tip: complex, image: complex) -> None:
        is_real = self.magnification < 0
        for hit in (self._surface(tip.imag), 0j):
            ray(canvas, tip, hit)
            if is_real:
                ray(canvas, hit, image + 8 * unit(image - hit))
            else:
                ray(canvas, hit, hit + 58 * unit(hit - image))
                canvas.line(hit, image, width=0.6, dashed=True)
        if not is_real and self.power < 0:
            focus = image.real / (1 - self.magnification)
            canvas.line(image, focus, width=0.6, dashed=True)
        canvas.line(image.real, image, width=1.4, dashed=not is_real)
        canvas.arrow(image - 1j * math.copysign(1, image.imag), image)
        canvas.beside("A′", image, 1j * image.imag, 9)
        canvas.beside("B′", image.real, -1j * image.imag, 9)

    def elements(self) -> list[str]:
        found = [f"a {self.device}", f"an object AB, {figures(self.distance)} focal lengths in front of it"]
        if self.rays:
            kind = "a real, inverted" if self.magnification < 0 else "a virtual, erect"
            found.append(f"two rays that form {kind} image A′B′, {figures(abs(self.magnification))} times as tall")
        return found


def _bent(direction: complex, normal: complex, ratio: float) -> complex:
    """By Snell's law. `normal` points into the new medium, whose index is `ratio` times the old one's."""
    sine = (direction / normal).imag / ratio
    return normal * complex(math.sqrt(1 - sine**2), sine)


def _meeting(start: complex, direction: complex, corner: complex, edge: complex) -> complex:
    return start + direction * ((corner - start) / edge).imag / (direction / edge).imag


class Refraction(Spec):
    title = "A ray through glass"
    example = {"block": "prism", "entering": "White light", "leaving": ["Red", "Violet"]}

    block: Literal["slab", "prism"] = Field(description="Slab or prism, in small letters.")
    entering: Words = Field(default="Incident ray", title="Name of the ray that enters")
    leaving: list[Words] = Field(
        default=["Emergent ray"],
        min_length=1,
        max_length=2,
        title="Names of the rays that leave",
        description="Two names draw the ends of a prism's spectrum, the less bent first.",
    )

    @model_validator(mode="after")
    def _only_a_prism_disperses(self) -> Self:
        if self.block == "slab" and len(self.leaving) > 1:
            raise ValueError("Only one ray leaves a slab.")
        return self

    def draw(self, canvas: Canvas, zoom: float) -> None:
        if self.block == "slab":
            corners = [zoom * point for point in (0, 120, 120 - 44j, -44j)]
            entry, direction, inward, outward = 42 * zoom + 0j, polar(1, -38), -1j, -1j
        else:
            corners = [zoom * point for point in (0, polar(88, 60), 88 + 0j)]
            entry, direction, inward, outward = corners[1] / 2, polar(1, 19), polar(1, -30), polar(1, 30)
        canvas.line(*corners, corners[0])
        ray(canvas, entry - 50 * direction, entry)
        canvas.beside(self.entering, entry - 50 * direction, -direction, 9)
        indexes = [GLASS_INDEX] if len(self.leaving) == 1 else [RED_INDEX, VIOLET_INDEX]
        for name, index in zip(self.leaving, indexes, strict=True):
            inside = _bent(direction, inward, index)
            way_out = _meeting(entry, inside, corners[2], outward * 1j)
            onward = _bent(inside, outward, 1 / index)
            canvas.line(entry, way_out, width=0.7)
            ray(canvas, way_out, way_out + 56 * onward)
            canvas.beside(name, way_out + 56 * onward, 1, 9)
        if len(self.leaving) == 1:
            for point, normal in ((entry, inward), (way_out, outward)):
                canvas.line(point - 20 * normal, point + 18 * normal, width=0.5, dashed=True)
            canvas.line(entry, entry + 105 * zoom * direction, width=0.5, dashed=True)

    def elements(self) -> list[str]:
        entering = f"a ray marked {self.entering} that enters a glass {self.block}"
        if len(self.leaving) == 2:
            return [entering, f"rays marked {self.leaving[0]} and, bent further, {self.leaving[1]} that leave it"]
        way = "parallel to its first path" if self.block == "slab" else "bent towards the base"
        return [entering, f"a ray marked {self.leaving[0]} that leaves it {way}"]
