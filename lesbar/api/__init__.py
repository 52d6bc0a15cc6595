"""The Python interface: joins the engine to the tables, the models and the reports."""
