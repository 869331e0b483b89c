from django.db import models


class Connections(models.Model):
    """The installation's one row of optional outside services. It is left out of backups, since it holds keys."""

    llamaparse_key = models.CharField("LlamaParse key", max_length=300, blank=True)
    llamaparse_url = models.URLField(
        "LlamaParse address", blank=True, help_text="Leave blank unless you use another region of the service."
    )
    model_url = models.CharField(
        "Language model address",
        max_length=300,
        blank=True,
        help_text="Any OpenAI-compatible address, such as http://localhost:11434/v1 for Ollama.",
    )
    model_name = models.CharField("Language model name", max_length=200, blank=True)
    model_key = models.CharField("Language model key", max_length=300, blank=True)
    tavily_key = models.CharField("Tavily key", max_length=300, blank=True, help_text="For searching the web.")

    class Meta:
        verbose_name = verbose_name_plural = "outside services"

    def __str__(self) -> str:
        return "Outside services"
