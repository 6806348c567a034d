"""The dissertation's eleven tables of boundaries as data, corrected where it errs."""
