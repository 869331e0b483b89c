"""Questions in two languages."""

from questionbank.content.draft import Content, Format


def options(*texts):
    return dict(zip("ABCD", texts, strict=True))


def planets(language="hi"):
    words = {
        "hi": Content("सूर्य के सबसे निकट कौन-सा ग्रह है?", options("शुक्र", "बुध", "मंगल", "पृथ्वी"), language="hi"),
        "ur": Content("سورج کے سب سے قریب کون سا سیارہ ہے؟", options("زہرہ", "عطارد", "مریخ", "زمین"), language="ur"),
    }
    english = options("Venus", "Mercury", "Mars", "Earth")
    return Content("Which planet is nearest to the Sun?", english, "B", marks=1, translation=words.get(language))


def train():
    hindi = Content("एक रेलगाड़ी 3 घंटे में 180 km चलती है। उसकी चाल ज्ञात कीजिए।", answer_text="चाल 60 km/h है।", language="hi")
    text = "A train covers 180 km in 3 hours. Find its speed."
    return Content(text, answer_text="It is 60 km/h.", format=Format.SHORT, marks=3, translation=hindi)
