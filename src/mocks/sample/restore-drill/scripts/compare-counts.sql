-- Run on both hosts, at the restore's target time.
SELECT 'bookings', count(*) FROM bookings
UNION ALL SELECT 'clients', count(*) FROM clients
UNION ALL SELECT 'invoices', count(*) FROM invoices
UNION ALL SELECT 'studios', count(*) FROM studios;
