-- Each lot's price, the scheme that can pay most for it, and the verdict.

ALTER TABLE screen_rows
    ADD COLUMN price              double precision,
    ADD COLUMN price_basis        text,
    ADD COLUMN surplus            double precision,
    ADD COLUMN deal_verdict       text,
    ADD COLUMN revenue_basis      text,
    ADD COLUMN scheme_type        text,
    ADD COLUMN scheme_option      text,
    ADD COLUMN scheme_units       integer,
    ADD COLUMN scheme_storeys     integer,
    ADD COLUMN scheme_footprint   double precision,
    ADD COLUMN scheme_width       double precision,
    ADD COLUMN scheme_parking     integer,
    ADD COLUMN net_new_units      integer,
    ADD COLUMN base_net_new_units integer;
