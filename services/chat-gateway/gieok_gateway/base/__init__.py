"""Layer 1 holds what every feature needs: request shapes, accounts, charges, quotas and the live feed."""
