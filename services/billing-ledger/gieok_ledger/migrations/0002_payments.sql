-- The receipt of a payment outlives its account, so that the payment is never credited again.
-- Erasure takes its contents, and leaves the digest of its reference.
ALTER TABLE receipts ALTER contents DROP NOT NULL;

CREATE TRIGGER kept_for_good BEFORE UPDATE OR DELETE ON receipts
    FOR EACH ROW WHEN (old.contents IS NULL) EXECUTE FUNCTION refuse_change();
