"""Cards, shoes and their symmetries, for every game that is dealt from a shoe."""
