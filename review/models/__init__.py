from .audit import Answer, Audit, Defect, Exhibit, Item, Reading, Release, Result, Round, SignOff
from .queue import Claim, Deferral, SpotCheck
