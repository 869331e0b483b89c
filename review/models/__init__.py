from .queue import Claim, Deferral, SpotCheck

__all__ = ["Claim", "Deferral", "SpotCheck"]
