"""An audited set as files, and the gates that read those files back."""
