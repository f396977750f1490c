"""Fitting the weights for a shopper's own words, and comparing ways to fit them."""
