"""Layer 6 holds the features that combine the layers below. A new importer or protocol goes here."""
