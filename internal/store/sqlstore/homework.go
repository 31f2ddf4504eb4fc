package sqlstore

import (
	"context"

	"github.com/sower/sower/internal/app/model"
)

const (
	homeworkQuery = "SELECT h.id, h.club, h.due, h.created, h.json FROM homework h "
	latestDue     = " ORDER BY h.due DESC, h.created DESC"
	workQuery     = "SELECT homework, member, revision, updated, json FROM work WHERE "
)

func homeworkFields(h *model.Homework) []any {
	return []any{&h.ID, &h.Club, &h.Due, (*microseconds)(&h.Created), &h.JSON}
}

func workFields(w *model.Work) []any {
	return []any{&w.Homework, &w.Member, &w.Revision, (*microseconds)(&w.Updated), &w.JSON}
}

// Homework implements clubs.HomeworkStore.
func (s *Store) Homework(ctx context.Context, id string) (model.Homework, error) {
	homework, err := scanExisting(s.query(ctx, homeworkQuery+"WHERE h.id = ?", id), homeworkFields)
	return homework, s.explain(err)
}

// HomeworkOfClub implements clubs.HomeworkStore.
func (s *Store) HomeworkOfClub(ctx context.Context, club string, skip, limit int) ([]model.Homework, error) {
	homework, err := scanAll(s.query(ctx, homeworkQuery+"WHERE h.club = ?"+latestDue+" LIMIT ? OFFSET ?", club, limit, skip), homeworkFields)
	return homework, s.explain(err)
}

// HomeworkOfMember implements clubs.HomeworkStore.
func (s *Store) HomeworkOfMember(ctx context.Context, member, dueFrom string, limit int) ([]model.Homework, error) {
	homework, err := scanAll(s.query(ctx, homeworkQuery+"JOIN work w ON w.homework = h.id WHERE w.member = ? AND h.due >= ?"+latestDue+" LIMIT ?", member, dueFrom, limit), homeworkFields)
	return homework, s.explain(err)
}

// Work implements clubs.HomeworkStore.
func (s *Store) Work(ctx context.Context, homework, member string) (model.Work, error) {
	work, err := scanExisting(s.query(ctx, workQuery+"homework = ? AND member = ?", homework, member), workFields)
	return work, s.explain(err)
}

// AllWork implements clubs.HomeworkStore.
func (s *Store) AllWork(ctx context.Context, homework string) ([]model.Work, error) {
	work, err := scanAll(s.query(ctx, workQuery+"homework = ?", homework), workFields)
	return work, s.explain(err)
}

// SaveHomework implements clubs.HomeworkStore.
func (s *Store) SaveHomework(ctx context.Context, h model.Homework, members []string) error {
	return s.writeInClub(ctx, h.Club, func(tx *transaction) error {
		err := tx.exec("INSERT INTO homework VALUES (?, ?, ?, ?, ?)"+replacing("id", "due, json"), homeworkFields(&h)...)
		for i := 0; err == nil && i < len(members); i++ {
			err = tx.exec("INSERT INTO work SELECT ?, id, 0, 0, '{}' FROM members WHERE id = ? AND club = ? ON CONFLICT DO NOTHING", h.ID, members[i], h.Club)
		}
		if err != nil {
			return err
		}
		return tx.atMost(model.MaxHomework, model.ErrTooMuchHomework, "SELECT count(*) FROM homework WHERE club = ?", h.Club)
	})
}

// DeleteHomework implements clubs.HomeworkStore.
func (s *Store) DeleteHomework(ctx context.Context, id string) error {
	return s.write(ctx, func(tx *transaction) error { return tx.exec("DELETE FROM homework WHERE id = ?", id) })
}

// SaveWork implements clubs.HomeworkStore.
func (s *Store) SaveWork(ctx context.Context, w model.Work) error {
	return s.write(ctx, func(tx *transaction) error {
		return tx.changeOne("UPDATE work SET revision = revision + 1, updated = ?, json = ? WHERE homework = ? AND member = ? AND revision = ?",
			w.Updated.UnixMicro(), w.JSON, w.Homework, w.Member, w.Revision-1)
	})
}
