from playwright.sync_api import expect

from tests.browser.support import look
from tests.questionbank.extraction.scans import badly_photographed, pixels_of, printed, saved

CHOICES = (
    "#h(16pt) (A) $display(1/2)$ #h(60pt) (B) $display(3/4)$ #h(60pt) (C) $display(5/8)$ #h(60pt) (D) $display(7/9)$"
)


def as_upload(photo):
    return {"name": photo.name, "mimeType": "image/jpeg", "buffer": photo.data}


def test_photos_are_put_in_order_on_a_phone_and_a_formula_is_accepted_as_its_picture(visit):
    first = printed("1\\. Which of these is the value of x if 4x = 3?", CHOICES, height=130)
    second = printed("2\\. Name the largest planet of the solar system.", height=70)
    page = visit("head", "/uploads/new/", viewport={"width": 360, "height": 760}, has_touch=True, is_mobile=True)
    page.locator("[name=file]").set_input_files([as_upload(saved(pixels_of(second), "JPEG", "IMG_1"))])
    page.get_by_label("Take a photo").set_input_files(as_upload(saved(badly_photographed(pixels_of(first)), "JPEG")))
    page.get_by_role("button", name="Move earlier: page 2").click()
    expect(page.locator("[data-photos] li bdi")).to_have_text(["photo.jpeg", "IMG_1.jpeg"])
    expect(page.get_by_text("Take a photo of a page")).to_be_visible()
    look(page, "photos-in-order")
    page.locator("[name=exam]").select_option(label="PPSC")
    page.locator("[name=subject]").fill("Beekeeping")
    page.get_by_role("button", name="Upload and read").click()
    expect(page.get_by_role("heading", name="photo and 1 more.pdf", exact=True)).to_be_visible()

    desk = visit("head", "/review/1/")
    expect(desk.locator(".as-printed img")).to_have_count(5)
    desk.wait_for_function("() => [...document.querySelectorAll('.as-printed img')].every((img) => img.naturalWidth)")
    look(desk, "crop-offered")
    desk.keyboard.press("i")
    expect(desk.locator("#preview img")).to_have_count(5)
    expect(desk.locator(".as-printed")).to_have_count(0)
    look(desk, "crop-taken")
