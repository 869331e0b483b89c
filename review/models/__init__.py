from .audit import Answer, Audit, AuditItem, Defect, Exhibit, Reading, Release, Result, Round, SignOff
from .queue import Claim, Deferral, SpotCheck
